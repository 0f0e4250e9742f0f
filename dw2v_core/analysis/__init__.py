"""Model → DataFrames."""
