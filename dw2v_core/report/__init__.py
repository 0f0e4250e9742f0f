"""A study's views and notes, made again and written as a report."""
