"""Annotations and rules, applied to the archive: every entry's verdict and its reason."""
