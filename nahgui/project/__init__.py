"""What a user can do to a project: the Python API. Each module is one area of the work."""

from nahgui.project.core import Change, Project
from nahgui.project.tasks import Task
from nahgui.store.beads import SOURCE, TARGET, Bead, Pair, Selection, Sentence
from nahgui.store.texts import Text, TextDetails

__all__ = [
    "SOURCE",
    "TARGET",
    "Bead",
    "Change",
    "Pair",
    "Project",
    "Selection",
    "Sentence",
    "Task",
    "Text",
    "TextDetails",
]
