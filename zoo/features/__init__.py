"""Torch-free features: from words to the arrays that networks read."""
