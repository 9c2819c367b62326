"""Runs become rows, rows on the same posts become a board, and boards are printed."""
