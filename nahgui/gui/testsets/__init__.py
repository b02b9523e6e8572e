"""The Test sets workspace."""
