"""Runs the tasks whose inputs changed, and publishes their files. It knows nothing of feeds."""
