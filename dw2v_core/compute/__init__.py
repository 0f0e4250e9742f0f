"""Arithmetic on arrays, and running tasks side by side."""
