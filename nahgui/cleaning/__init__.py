"""Flags for doubtful pairs, and fixes for them. Scoring a pair never drops it."""
