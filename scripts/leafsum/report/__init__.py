"""A report on a user's model."""
