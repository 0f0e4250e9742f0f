"""What all figures share: style, charts, placed labels, and export."""
