"""Timings, printed as a table: `python -m benchmarks --help`. They need an idle Linux machine."""
