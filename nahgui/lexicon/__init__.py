"""Bilingual dictionaries, concordance evidence and word classes."""
