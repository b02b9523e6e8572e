"""Make the pictures in docs/images by following the guides on the primer, in each language.

Run `python docs/screenshots.py`. It needs no display, and writes over the old ones.
"""

import os
import tomllib
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QColor, QImage, QKeySequence, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from nahgui import i18n
from nahgui.bundled import SAMPLE_PROJECTS
from nahgui.formats.plain import read_text, write_lines
from nahgui.gui.preferences import preferences
from nahgui.gui.shell.window import MainWindow
from nahgui.project import Project, alignment, corpus, glossing, morphology, variants
from nahgui.project.alignment import edits
from nahgui.project.lexicon import dictionary

IMAGES = Path(__file__).parent / "images"
# The tutorial's model-written analyses.
MORPHS = [
    *("no-cal", "no-kal", "mo-kal", "no-toca", "mo-toca"),
    *("ni-c-pia", "ti-c-pia", "ni-k-ita", "ti-k-ita", "o-ni-qu-itta-c"),
]
ENTRIES = [("atl", "agua"), ("calli", "casa"), ("xochitl", "flor"), ("tlaxcalli", "tortillas")]
CHAPTERS = [
    ("Inic ce capitulo: in nocal", "Capítulo primero: mi casa"),
    ("Inic ome capitulo: in atl", "Capítulo segundo: el agua"),
    ("Inic ei capitulo: in altepetl", "Capítulo tercero: el pueblo"),
    ("Inic nahui capitulo: in tianquiztli", "Capítulo cuarto: el mercado"),
]


def in_256_colours(image: QImage) -> QImage:
    """A third of the size. Qt's own choice of colours would dither the flat areas."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    commonest = [rgb for rgb, _n in Counter(image.constBits().cast("I")).most_common()]
    unlike: dict[int, int] = {}  # So that a small mark keeps its hue.
    for rgb in commonest:
        unlike.setdefault(rgb & 0xF0F0F0, rgb)
    colours = list(dict.fromkeys([*commonest[:40], *unlike.values()]))[:256]
    return image.convertToFormat(QImage.Format.Format_Indexed8, colours)


class Tour:
    def __init__(self, language: str) -> None:
        self.language = language
        self.window = MainWindow()
        self.window.resize(1366, 728)
        self.window.show()

    @property
    def front(self) -> QWidget:
        return QApplication.activeModalWidget() or self.window

    def settle(self) -> None:
        self.front.activateWindow()
        QTest.qWait(200)
        while self.window.session and self.window.session.busy():
            QTest.qWait(50)

    def press(self, *keys: str) -> None:
        for key in keys:
            pressed = QKeySequence(key)[0]
            QTest.keyClick(self.front.focusWidget(), pressed.key(), pressed.keyboardModifiers())
            self.settle()

    def picture(self, name: str) -> None:
        for _filled_then_laid_out in range(2):
            self.settle()
        self.window.toast.hide()
        image = self.front.grab().toImage()
        with QPainter(image) as painter:
            painter.setPen(QColor("#d0ccc3"))
            painter.drawRect(image.rect().adjusted(0, 0, -1, -1))
        in_256_colours(image).save(str(IMAGES / f"{name}.png"))

    def step(self, name: str) -> None:
        self.picture(f"{name}.{self.language}")

    def close(self) -> None:
        """The window alone would not wait for the backup, and its folder is about to go."""
        assert self.window.session
        self.window.workbench.hide()
        self.window.session.close()
        self.window.session = None
        self.window.close()


def primer_as_files(folder: Path) -> list[Path]:
    text = tomllib.loads(read_text(SAMPLE_PROJECTS / "primer" / "recipe.toml"))["texts"][0]
    paths = [folder / "In milli.nci.txt", folder / "In milli.es.txt"]
    for path, side in zip(paths, zip(*text["passages"], strict=True), strict=True):
        write_lines(path, [" ".join(side[:5]), " ".join(side[5:12]), " ".join(side[12:])])
    return paths


def primer_as_a_book(folder: Path) -> list[Path]:
    text = tomllib.loads(read_text(SAMPLE_PROJECTS / "primer" / "recipe.toml"))["texts"][0]
    paths = [folder / "Amoxtli.nci.txt", folder / "Amoxtli.es.txt"]
    sides = zip(*text["passages"], strict=True)
    for path, side, headings in zip(paths, sides, zip(*CHAPTERS, strict=True), strict=True):
        chapters = (" ".join(side[at : at + 5]) for at in range(0, len(side), 5))
        write_lines(path, [f"{h}\n\n{body}\n" for h, body in zip(headings, chapters, strict=True)])
    return paths


def follow_the_book_guide(language: str, folder: Path) -> None:
    tour = begin(language, folder)
    Project.create(folder / "Amoxtli", ("nci", "es")).close()
    tour.window.open_project(folder / "Amoxtli")
    tour.window.workbench.import_files(primer_as_a_book(folder))
    tour.settle()
    tour.press("Return", "Ctrl+3", "Ctrl+PgDown", "C")
    tour.step("outline")
    tour.press("Ctrl+5", "Ctrl+PgDown", "Return", "Return", "V")
    tour.step("edition")
    tour.close()


def show_glossing(tour: Tour) -> None:
    session = tour.window.session
    assert session
    line = next(x for x in glossing.of_texts(session.project) if "Nictlazohtla" in x.morphemes)
    session.go("morphology", tab="glossing", sentence_id=line.sentence.id)
    for _learnt_then_asked in range(2):
        tour.settle()
    tour.press("Return", "Return")
    tour.picture("glossing")


def begin(language: str, folder: Path) -> Tour:
    os.environ["NAHGUI_PREFERENCES"] = str(folder / "window.ini")
    for key, value in {"language": language, "theme": "light", "projects": str(folder)}.items():
        preferences().setValue(key, value)
    return Tour(language)


def follow_the_tutorial(language: str, folder: Path) -> None:
    tour = begin(language, folder)
    window = tour.window
    window.open_sample("primer")
    tour.step("overview")
    session = window.session
    assert session
    project = session.project

    window.workbench.import_files(primer_as_files(folder))
    tour.step("import")
    tour.press("Escape")

    alignment.propose().run(project)
    tour.press("Ctrl+3")
    tour.step("alignment")
    beads = list(corpus.beads(project))
    uneven = next(at for at, bead in enumerate(beads) if len(bead.source) != len(bead.target))
    for bead in beads[:uneven]:
        edits.confirm(project, bead.id)
    dictionary.decide(project, ENTRIES, "confirmed")
    session.go("alignment", bead_id=beads[uneven].id)
    window.workbench.show_workspace("alignment").review.queue.select_key(beads[uneven].id)
    if language == "en":
        tour.picture("window")

    variants.propose().run(project)
    tour.press("Ctrl+5")
    tour.step("variants")
    tour.press("Return")

    analyses = {morphs.replace("-", ""): morphs.split("-") for morphs in MORPHS}
    morphology.confirm(project, analyses)
    morphology.propose().run(project)
    session.go("morphology", tab="words", form="otiquittac")
    tour.step("morphology")
    tour.press("Ctrl+PgUp", "Ctrl+R")
    tour.step("evaluation")
    if language == "en":
        show_glossing(tour)

    tour.press("Ctrl+L", "Ctrl+E")
    tour.step("export")
    tour.press("Escape")
    tour.close()


if __name__ == "__main__":
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "NAHGUI_AUTHOR": "tutorial"}
    app = QApplication([])
    IMAGES.mkdir(exist_ok=True)
    for code in i18n.LANGUAGES:
        for follow in follow_the_tutorial, follow_the_book_guide:
            with TemporaryDirectory() as scratch:
                follow(code, Path(scratch))
