"""The project at a glance, and what to do next."""
