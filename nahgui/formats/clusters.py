"""A table of forms and their clusters, as a linguist edits it in a spreadsheet."""

from dataclasses import dataclass
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.tables import read_numbered
from nahgui.i18n import _
from nahgui.text.folding import fold

_RELATIONS = {
    "": "",
    **dict.fromkeys(("spelling", "grafia", "ortografia", "ortografica"), "spelling"),
    **dict.fromkeys(("dialect", "dialecto", "dialectal"), "dialect"),
    **dict.fromkeys(("unsure", "duda", "dudosa", "?"), "unsure"),
}


@dataclass(frozen=True)
class ClusterRow:
    number: int
    form: str
    cluster: str
    standard: str
    relation: str


def read_clusters(path: Path) -> list[ClusterRow]:
    """One row for each form, in lower case. A form whose cluster is left empty is undecided."""
    rows: dict[str, ClusterRow] = {}
    optional = ["standard|standard form|estándar|forma estándar", "relation|relación"]
    table = read_numbered(path, ["form|forma", "cluster|grupo"], optional)
    if table and not any(cells[0] for _number, cells in table):
        raise UserError(_("The column of forms in {name} is empty.", name=path.name))
    for number, cells in table:
        form, cluster, standard, relation = (cell.lower() for cell in cells)
        if cluster and " " in form:
            raise UserError(
                _(
                    "{name}, row {row}: “{form}” is not one word. Give each form its own row.",
                    name=path.name,
                    row=number,
                    form=form,
                )
            )
        if fold(relation) not in _RELATIONS:
            raise UserError(
                _(
                    "{name}, row {row}: “{value}” is not spelling, dialect or unsure.",
                    name=path.name,
                    row=number,
                    value=relation,
                )
            )
        row = ClusterRow(number, form, cluster, standard, _RELATIONS[fold(relation)])
        if row.form and row.cluster:
            first = rows.setdefault(row.form, row)
            if first.cluster != row.cluster:
                raise UserError(
                    _(
                        "{name}: “{form}” is in two clusters, in rows {one} and {other}.",
                        name=path.name,
                        form=row.form,
                        one=first.number,
                        other=number,
                    )
                )
    return list(rows.values())
