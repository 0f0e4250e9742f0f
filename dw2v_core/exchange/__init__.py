"""Vectors in and out, and corpora fetched from elsewhere."""

DEFAULT_WORDS = 100_000
MOST_WORDS = 500_000
MOST_DIMENSIONS = 1000

EXPORT_FORMATS = ("word2vec", "word2vec-binary", "parquet")
