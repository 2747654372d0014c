"""Brings entries into the archive, from files and from the network."""
