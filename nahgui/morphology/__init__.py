"""Words in, boundaries out."""
