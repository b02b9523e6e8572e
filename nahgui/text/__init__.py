"""Tokens, sentences, search folding, spelling keys, words as numbers, and language profiles."""
