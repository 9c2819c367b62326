"""Words, the reading of disguised text, spans, the leak filter, and variations of posts."""
