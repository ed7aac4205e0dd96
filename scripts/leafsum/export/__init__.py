"""Writers, which take the analysis batch by batch."""
