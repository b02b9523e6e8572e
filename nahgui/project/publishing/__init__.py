"""Publishing: glossed examples, editions, the dictionary and the reading site.

See docs/reference/publishing.md.
"""

from nahgui.project.publishing.abbreviations import set_meanings
from nahgui.project.publishing.dictionary import alphabet, set_alphabet
from nahgui.project.publishing.examples import Quoted, quote
from nahgui.project.publishing.options import Options
from nahgui.project.publishing.writing import Published, preview, publish

__all__ = [
    "Options",
    "Published",
    "Quoted",
    "alphabet",
    "preview",
    "publish",
    "quote",
    "set_alphabet",
    "set_meanings",
]
