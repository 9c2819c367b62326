"""The training command line, and what a run leaves behind."""
