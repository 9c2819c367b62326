"""A reader for each public corpus, and for the packaged sample."""
