"""A view is a small frozen request. Pages, commands and exports all get its answer here."""
