"""The Texts workspace."""
