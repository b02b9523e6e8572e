"""Neural translation, an optional extra. Start at `system`; only `settings` works without it."""
