"""The window: the shell, shared widgets, and one folder for each workspace."""
