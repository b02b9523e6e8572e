"""Colours, fonts and icons, light and dark."""

from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from nahgui.bundled import RESOURCES
from nahgui.gui.preferences import preference

TEXT_SIZES = range(9, 25)
DEFAULT_TEXT_SIZE = 12

# Each name's light and dark colour.
_COLOURS = {
    "window": ("#f8f7f4", "#191c1d"),
    "sidebar": ("#f0eee9", "#141718"),
    "surface": ("#ffffff", "#212526"),
    "hover": ("#e9e7e1", "#2c3132"),
    "selection": ("#dcede9", "#1f3d3a"),
    "line": ("#e4e1da", "#2f3435"),
    "edge": ("#d0ccc3", "#434a4b"),
    "text": ("#1f2524", "#e7e9e6"),
    "muted": ("#626a68", "#9fa8a5"),
    "faint": ("#999f9c", "#6c7573"),
    "accent": ("#0f766e", "#45b5a7"),
    "on_accent": ("#ffffff", "#0b1f1d"),
    "good": ("#25743a", "#72c686"),
    "warn": ("#985b00", "#e6b257"),
    "bad": ("#b5352c", "#f08a80"),
    "info": ("#2f62b0", "#85aff0"),
    "mark": ("#fbe9a7", "#5a4b17"),
}
# Icons have one colour that reads on both themes.
_TINTS = {
    "muted": "#7a8381",
    "faint": "#8c9391",
    "disabled": "#7a8381",
    "accent": "#1f9488",
    "on_accent": "#ffffff",
}
_SERIES = "accent", "warn", "info", "bad", "good", "muted"


class _Theme(QObject):
    changed = Signal()
    dark = False
    text_size = DEFAULT_TEXT_SIZE


theme = _Theme()


def colour(name: str, alpha: float = 1.0) -> QColor:
    """Ask when painting, so that a change of theme shows."""
    found = QColor(_COLOURS[name][theme.dark])
    found.setAlphaF(alpha)
    return found


def series_colour(index: int) -> QColor:
    return colour(_SERIES[index % len(_SERIES)])


def text_font(scale: float = 1.0) -> QFont:
    """The font of corpus text, at the size that the user chose."""
    font = QApplication.font()
    font.setPointSizeF(theme.text_size * scale)
    return font


def apply_theme() -> None:
    """Dress the application as the preferences say."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme.dark = {"dark": True, "light": False}.get(preference("theme"), system_dark)
    size = preference("text_size")
    theme.text_size = int(size) if size in map(str, TEXT_SIZES) else DEFAULT_TEXT_SIZE
    sheet = Template((RESOURCES / "window.qss").read_text(encoding="utf-8")).substitute(
        {name: colours[theme.dark] for name, colours in _COLOURS.items()},
        text_size=theme.text_size,
        word_size=2 * theme.text_size,
        icons=(RESOURCES / "icons").as_posix(),
    )
    if sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        font = app.font()
        font.setPointSizeF(max(10, font.pointSizeF()))
        app.setFont(font)
    app.setStyleSheet("")  # Qt replaces one sheet with another far more slowly than it adds one.
    app.setPalette(_palette())
    app.setStyleSheet(sheet)
    theme.changed.emit()


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour("surface"), colour("window"))
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText),
        "surface": (role.Base, role.Button),
        "window": (role.AlternateBase,),
        "accent": (role.Highlight, role.Link, role.Accent),
        "on_accent": (role.HighlightedText,),
        "faint": (role.PlaceholderText,),
    }.items():
        for one in roles:
            palette.setColor(one, colour(name))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, colour("faint"))
    return palette


@cache
def icon(name: str, tone: str = "muted") -> QIcon:
    """One of `resources/icons`, drawn ahead at enough sizes to be sharp at any density."""
    svg = (RESOURCES / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    drawn = QIcon()
    for tint, mode, state in (
        (tone, QIcon.Mode.Normal, QIcon.State.Off),
        ("accent", QIcon.Mode.Normal, QIcon.State.On),
        ("disabled", QIcon.Mode.Disabled, QIcon.State.Off),
    ):
        renderer = QSvgRenderer(QByteArray(svg.replace("currentColor", _TINTS[tint]).encode()))
        for size in (18, 27, 36, 64, 128):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setOpacity(0.35 if tint == "disabled" else 1)
                renderer.render(painter)
            drawn.addPixmap(pixmap, mode, state)
    return drawn
