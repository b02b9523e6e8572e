"""The Cleaning workspace."""
