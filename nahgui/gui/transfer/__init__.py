"""The dialogs that bring files in and take them out. Each is imported when it is first opened."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from nahgui.gui.session import Session


def open_import(parent: QWidget, session: Session, paths: Sequence[Path] = ()) -> None:
    from nahgui.gui.transfer.import_dialog import ImportDialog, choose_corpus_files

    if paths := paths or choose_corpus_files(parent):
        ImportDialog(parent, session, paths).open()


def open_export(parent: QWidget, session: Session, texts: Sequence[int] = ()) -> None:
    from nahgui.gui.transfer.export_dialog import ExportDialog

    ExportDialog(parent, session, texts).open()


def open_review(parent: QWidget, session: Session, path: Path | None = None) -> None:
    from nahgui.gui.transfer.review_dialog import take_in

    take_in(parent, session, path)
