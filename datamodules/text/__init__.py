"""Words, spans, folding, and the leak filter that the corpora need."""
