"""Files in and out: import, export, review workbooks and releases."""

from nahgui.project.transfer.exporting import Choice, export, frame
from nahgui.project.transfer.importing import import_files
from nahgui.project.transfer.releasing import release

__all__ = ["Choice", "export", "frame", "import_files", "release"]
