"""Token ids → co-occurrence → PPMI → vectors."""
