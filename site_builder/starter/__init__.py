"""Makes a new site: its content, its workflows and its guide for contributors."""
