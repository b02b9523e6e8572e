"""The Lexicon workspace: concordance, dictionary and word classes."""
