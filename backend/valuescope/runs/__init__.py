"""Runs: a spec, the learning that follows from it, and pictures of that learning."""
