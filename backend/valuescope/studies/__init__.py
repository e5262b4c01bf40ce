"""Many runs, averaged: seeds, sweeps of settings, and the textbook's figures."""
