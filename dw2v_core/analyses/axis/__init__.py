"""Words placed between two poles, on an axis that checks itself."""
