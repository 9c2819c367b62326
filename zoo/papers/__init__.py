"""Repeating a whole paper: its stages, what they need, and its tables."""
