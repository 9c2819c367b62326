"""Perspective API's protocol."""
