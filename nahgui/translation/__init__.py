"""Machine translation. Start at `systems`: pairs and a `recipe` in, a model folder out."""
