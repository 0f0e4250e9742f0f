"""What the user typed → a query → its uses in the text → vectors by period, counts and lines."""
