"""The curator's tools: checking, explaining, comparing and writing annotations."""
