"""Words, spans, the leak filter and misspellings."""
