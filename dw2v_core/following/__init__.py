"""Following a query: from what was typed to its occurrences, through filters and senses."""
