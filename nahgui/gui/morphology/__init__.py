"""The Morphology workspace."""
