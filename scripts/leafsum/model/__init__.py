"""A saved model, read and validated into a Forest."""
