"""What `explain` returns: an Explanation as data frames, figures and a closing message."""
