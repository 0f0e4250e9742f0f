"""Which words changed, when, and whether it is more than noise."""
