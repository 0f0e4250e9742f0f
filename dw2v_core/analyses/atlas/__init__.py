"""One map of the vocabulary, with the words that moved across it."""
