"""The built-in model's quality and speed, beside its peers."""
