"""Trained models on anyone's text. Only checkpoints and exporting need torch."""
