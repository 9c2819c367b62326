"""Teachers, and the made-up text that they label for a student."""
