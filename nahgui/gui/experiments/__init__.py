"""The Experiments workspace."""
