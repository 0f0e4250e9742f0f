"""A word's path through the space of meanings (the paper's Figure 3)."""
