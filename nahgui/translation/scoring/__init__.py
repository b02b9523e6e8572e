"""Scores of translations against references, with intervals and paired significance."""
