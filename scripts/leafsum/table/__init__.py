"""A user's file or frame, as float32 batches in the model's column order."""
