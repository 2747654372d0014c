"""The live preview, on loopback."""
