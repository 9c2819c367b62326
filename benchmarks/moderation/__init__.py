"""Moderation models' quality and speed, beside their peers."""
