"""What a user can choose, and where this copy of dw2v lies."""
