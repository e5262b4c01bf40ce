"""Lessons and examples, kept as data."""
