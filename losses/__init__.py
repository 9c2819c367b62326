"""Training objectives beyond plain cross-entropy. They know nothing of the models."""
