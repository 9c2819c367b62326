"""What gives a vector for each word: encoders, vectors, language models and their caches."""
