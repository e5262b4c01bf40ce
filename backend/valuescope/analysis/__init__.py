"""Exact answers, computed from a problem's model."""
