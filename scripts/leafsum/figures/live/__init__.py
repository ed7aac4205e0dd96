"""What each live figure is given, one to a module."""
