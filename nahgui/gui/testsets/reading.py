"""A held pair in full, with its further references, and the dialog that edits it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from nahgui.gui.cleaning.evidence import warning_lines
from nahgui.gui.widgets.basic import label, set_tone
from nahgui.gui.widgets.captions import origin
from nahgui.gui.widgets.cells import Cell, MarkedText
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.layout import STRETCH, card, column, row, scrolling
from nahgui.gui.widgets.wording import WordingField
from nahgui.i18n import _
from nahgui.project import Project, citations, cleaning, corpus
from nahgui.project.layers import Layer
from nahgui.project.testsets.held import held_in_layer
from nahgui.project.testsets.splits import HeldPair
from nahgui.text.profiles import Profile


def verdict_cell(pair: HeldPair) -> Cell:
    return Cell("✓", tone="good") if pair.verified else Cell("○", tone="muted")


def with_references(pair: HeldPair, side: int, first: int = 0) -> str:
    texts = pair.all_references(side)
    return "\n".join(f"+ {text}" if n else text for n, text in enumerate(texts) if n >= first)


class PairCard(QWidget):
    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project = project
        self.state, self.origin = label(role="badge"), label(role="muted", wrap=True)
        self.warnings = label(tone="warn", wrap=True)
        self.sides = [MarkedText(1.15), MarkedText(1.15)]
        self.references = [MarkedText(), MarkedText()]
        columns = (
            column(label(profile.name, "caption"), self.sides[n], self.references[n], STRETCH)
            for n, profile in enumerate(project.profiles)
        )
        sides = row(*((part, 1) for part in columns), spacing=24)
        head = row((self.origin, 1), self.state)
        self._card = card(head, 8, sides, 12, self.warnings, STRETCH, margin=20)
        self.setLayout(column(scrolling(self._card)))

    def show_pair(self, pair: HeldPair | None, layer: Layer) -> None:
        self._card.setVisible(pair is not None)
        if pair is None:
            return
        cited = citations.of_pairs(self._project, [pair])[pair.id]
        self.origin.setText(origin(corpus.text(self._project, pair.text_id).details, *cited))
        by = pair.verifier
        verified = "✓ " + (_("Verified by {name}", name=by) if by else _("Pair verified"))
        self.state.setText(verified if pair.verified else "○ " + _("Not verified"))
        set_tone(self.state, "good" if pair.verified else "muted")
        (shown,) = held_in_layer(self._project, [pair], layer)
        for side in 0, 1:
            self.sides[side].show_cell(shown.text(side))
            self.references[side].show_cell(with_references(pair, side, first=1))
            self.references[side].setVisible(bool(pair.references[side]))
        moved = _("Its sentences have been regrouped since. The split keeps them as one pair.")
        flags = warning_lines(cleaning.warnings(self._project, pair.pair))
        self.warnings.setText(flags if pair.live else moved)


class PairEditor(Dialog):
    def __init__(
        self,
        parent: QWidget,
        profiles: Sequence[Profile],
        pair: HeldPair,
        agree: Callable[[list[str], list[str]], object],
    ) -> None:
        self.wordings, self.references, columns = [], [], []
        for side, profile in enumerate(profiles):
            more = _("Further references in {language}, one to a line", language=profile.name)
            wording = WordingField(profile.name, pair.text(side))
            references = WordingField(more, "\n".join(pair.references[side]))
            self.wordings.append(wording)
            self.references.append(references)
            fields = label(profile.name, "caption"), (wording, 3), label(more, "caption")
            columns.append((column(*fields, (references, 2)), 1))
        super().__init__(
            parent,
            _("Correct the pair"),
            (row(*columns, spacing=14), 1),
            text=_("A change withdraws the verification. Shift+Enter starts another reference."),
            verb=_("Save"),
            agree=lambda: agree(self._texts(0), self._texts(1)),
            size=(920, 520),
        )

    def _texts(self, side: int) -> list[str]:
        return [self.wordings[side].toPlainText(), *self.references[side].toPlainText().split("\n")]
