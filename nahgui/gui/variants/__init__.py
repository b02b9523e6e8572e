"""The Variants workspace."""
