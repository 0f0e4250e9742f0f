"""DataFrames → plotly figures, and figures and tables → files."""
