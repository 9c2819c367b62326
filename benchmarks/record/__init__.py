"""Ways to beat our best tagger and our best classifier, compared on validation alone."""
