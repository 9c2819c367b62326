"""What the models share: their bases, checkpoints, batches and teachers."""
