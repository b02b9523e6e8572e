"""The user's preferences, as commands: theme, text size, language and name."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QWidget

from nahgui import i18n
from nahgui.gui.page import add_command
from nahgui.gui.preferences import preference, preferences
from nahgui.gui.theme import DEFAULT_TEXT_SIZE, TEXT_SIZES, apply_theme, theme
from nahgui.i18n import _


def apply_language() -> None:
    """The language that the user chose, or else the system's."""
    system = [name[:2] for name in QLocale.system().uiLanguages() if name[:2] in i18n.LANGUAGES]
    i18n.set_language(preference("language") or [*system, "en"][0])
    app = QApplication.instance()
    assert app is not None
    qt_words = app.findChild(QTranslator) or QTranslator(app)
    app.removeTranslator(qt_words)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if i18n.language() != "en" and qt_words.load(f"qtbase_{i18n.language()}", folder):
        app.installTranslator(qt_words)


def _prefer(key: str, value: object, then: Callable[[], object] = apply_theme) -> None:
    preferences().setValue(key, str(value))
    then()


def _resize_text(by: int) -> None:
    if theme.text_size + by in TEXT_SIZES:
        _prefer("text_size", theme.text_size + by)


def appearance_commands(owner: QWidget, retranslate: Callable[[], object]) -> list[QAction]:
    command = partial(add_command, owner)
    return [
        command(
            _("Switch between light and dark"),
            "Ctrl+Shift+D",
            lambda: _prefer("theme", "light" if theme.dark else "dark"),
        ),
        command(_("Follow the system's theme"), "", lambda: _prefer("theme", "")),
        command(_("Larger text"), ("Ctrl++", "Ctrl+="), lambda: _resize_text(1)),
        command(_("Smaller text"), "Ctrl+-", lambda: _resize_text(-1)),
        command(_("Normal text size"), "Ctrl+0", lambda: _prefer("text_size", DEFAULT_TEXT_SIZE)),
        # In both languages, for someone who cannot read the present one.
        *(
            command(
                f"Language / Idioma: {name}", "", partial(_prefer, "language", code, retranslate)
            )
            for code, name in i18n.LANGUAGES.items()
            if code != i18n.language()
        ),
    ]
