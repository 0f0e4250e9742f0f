"""Vectors in and out, and corpora fetched from elsewhere."""
