"""Sentence alignment: passages in, beads out. Start at `aligner.align`."""
