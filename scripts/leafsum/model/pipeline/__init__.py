"""A scikit-learn Pipeline or search, as a Model whose trees test the user's own columns."""
