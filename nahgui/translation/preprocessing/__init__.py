"""From text to tokens and back, for every system. Start at `preprocessor`."""
