"""Keeps runs going in the background, for whoever controls or watches them."""
