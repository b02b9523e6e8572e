"""What words mean and how they are used: `concordance`, `dictionary` and `word_classes`."""
