"""A workbench for building parallel corpora. The Python API is `nahgui.project`."""

__version__ = "0.2.0"
