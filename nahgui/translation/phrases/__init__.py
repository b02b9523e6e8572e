"""The phrase-based system. Start at `system`."""
