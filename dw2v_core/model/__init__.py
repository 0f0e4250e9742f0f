"""The trained result: lookups, and its folder on disk."""
