"""Make the pictures of the guide to a glossed example. Run it as you would `screenshots.py`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from screenshots import Tour, begin

from nahgui import i18n

_LEARNING_PAUSE_MS = 3000  # Longer than the editor waits on a text so small.


def rest(tour: Tour) -> None:
    """Until the glosser has learnt from the last confirmation, and has been asked."""
    QTest.qWait(_LEARNING_PAUSE_MS)
    for _learnt_then_asked in range(2):
        tour.settle()


def write(tour: Tour, text: str) -> None:
    QTest.keyClicks(tour.front.focusWidget(), text)
    rest(tour)


def follow_the_example_guide(language: str, folder: Path) -> None:
    tour = begin(language, folder)
    tour.window.open_sample("primer")
    session = tour.window.session
    assert session
    session.go("morphology", tab="glossing")
    tour.settle()
    tour.press("Ctrl+F")
    write(tour, "cintli")
    tour.press("Return", "Left", "Left", "Left", "Left", "Return", "Return", "G")
    write(tour, "sembrar")
    tour.step("example-glossing")
    tour.press("Return", "Shift+Return", "Ctrl+C")
    tour.step("example-copy")
    tour.press("Escape")
    rest(tour)
    tour.close()


if __name__ == "__main__":
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "NAHGUI_AUTHOR": "tutorial"}
    app = QApplication([])
    for code in i18n.LANGUAGES:
        with TemporaryDirectory() as scratch:
            follow_the_example_guide(code, Path(scratch))
