"""The files that a site's owner writes, read into typed records."""
