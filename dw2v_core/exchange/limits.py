"""How much can be imported, and what can be exported. Free of heavy imports, for the sake of --help."""

DEFAULT_WORDS = 100_000
MOST_WORDS = 500_000
MOST_DIMENSIONS = 1000

EXPORT_FORMATS = ("word2vec", "word2vec-binary", "parquet")
