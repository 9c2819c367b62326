"""The table of corpora, and readers for those that a row of it cannot describe."""
