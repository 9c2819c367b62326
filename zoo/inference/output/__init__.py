"""Predictions as `detect` and the server write them."""
