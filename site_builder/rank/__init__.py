"""Gives entries their scores."""
