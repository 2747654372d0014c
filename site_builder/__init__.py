"""Winnow: a static site generator for a curated feed."""

__version__ = "0.1.0"
