"""What a page is drawn from: the address and the open model."""
