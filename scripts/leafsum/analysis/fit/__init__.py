"""Compare a table with the training rows that a model's covers remember."""
