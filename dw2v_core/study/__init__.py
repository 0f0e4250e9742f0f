"""The user's own work, kept apart from any model."""
