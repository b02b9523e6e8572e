"""Tokens, sentences, search folding, spelling keys and language profiles."""
