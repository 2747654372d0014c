"""Renders curated entries as pages and feeds."""
