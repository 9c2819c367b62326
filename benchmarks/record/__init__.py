"""Ways to improve on the ensemble `best`, compared on validation alone."""
