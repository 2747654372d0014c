"""All that talks to the network."""
