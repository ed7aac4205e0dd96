"""What follows from acting on the predictions: cut-offs, errors, and each row's reasons."""
