"""Which meanings a word has, and how their shares rose and fell."""
