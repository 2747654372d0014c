"""Text from feeds and people, made safe and readable."""
