"""Spelling variants: word counts in, clusters out."""
