"""What changed since an earlier table, an earlier model, or both."""
