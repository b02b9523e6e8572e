"""The project's orthography, each text's own, and the user's rules for respelling."""

from collections.abc import Sequence

from nahgui.errors import UserError, check_choice
from nahgui.i18n import N_, _
from nahgui.normalising import conventions
from nahgui.project import corpus, spelling, variants
from nahgui.project.core import Change, Project
from nahgui.project.spelling import Scope
from nahgui.store import spellings
from nahgui.store.beads import SOURCE
from nahgui.text.spelling import parse_rules
from nahgui.variants.standard import FREQUENT

SCOPES: dict[Scope, str] = {
    "occurrence": N_("This occurrence"),
    "text": N_("This text"),
    "dialect": N_("This dialect"),
    "everywhere": N_("Everywhere"),
}
RULE_SCOPES: tuple[Scope, ...] = "text", "dialect", "everywhere"  # In the order that they apply.
_TITLES = {
    "Classical": N_("Classical"),
    "colonial": N_("Colonial"),
    "doubled": N_("Doubled vowels"),
}


def title(orthography: str) -> str:
    return _(_TITLES[orthography]) if orthography in _TITLES else orthography


def set_orthography(
    project: Project, name: str, side: int = SOURCE, respell_standards: bool = False
) -> Change:
    """With an empty name, only the user's decisions say how to spell.

    Spellings accepted in another orthography are set aside until that one is chosen again.
    Clusters keep their standards, unless told to `respell_standards`.
    """
    profile = project.profiles[side]
    name = conventions.checked(name, conventions.targets(profile), profile)
    with project.edit(N_("Choose the orthography"), name) as change:
        if name != spelling.orthography(project, side):
            project.set_setting(f"edition.{side}.orthography", name)
            variants.set_standard_choice(project, name or FREQUENT, side)
        if respell_standards:
            variants.respell_standards(project, name, side)
    return change


def corrected_orthography(project: Project, text_id: int, side: int = SOURCE) -> str:
    return project.setting(f"edition.{side}.text.{text_id}.orthography", "")


def detected_orthography(project: Project, text_id: int, side: int = SOURCE) -> str:
    run = spellings.of_text(project.db, side, text_id)
    return conventions.detect([text for _key, text in run], project.profiles[side])


def text_orthography(project: Project, text_id: int, side: int = SOURCE) -> str:
    """The one that the text is written in."""
    own = corrected_orthography(project, text_id, side)
    return own or detected_orthography(project, text_id, side)


def set_text_orthography(project: Project, text_id: int, name: str, side: int = SOURCE) -> Change:
    """An empty name goes back to the one that is detected."""
    profile, text = project.profiles[side], corpus.text(project, text_id)
    name = conventions.checked(name, conventions.sources(profile), profile)
    with project.edit(N_("Correct a text's orthography"), text.title) as change:
        if name != corrected_orthography(project, text_id, side):
            project.set_setting(f"edition.{side}.text.{text_id}.orthography", name)
    return change


def reach(project: Project, scope: Scope, text_id: int | None) -> tuple[int, str]:
    """The text or the dialect to which a scope is limited, as seen from one text."""
    check_choice(scope, RULE_SCOPES)
    if scope == "everywhere":
        return 0, ""
    if text_id is None:
        raise UserError(_("Say which text this is for, or which text's dialect."))
    text = corpus.text(project, text_id)
    if scope == "dialect" and not text.details.dialect:
        raise UserError(_("“{title}” has no dialect. Give it one in Texts.", title=text.title))
    return (text.id, "") if scope == "text" else (0, text.details.dialect)


def _rules_key(side: int, text_id: int, dialect: str) -> str:
    within = f"text.{text_id}." if text_id else f"dialect.{dialect}." if dialect else ""
    return f"edition.{side}.{within}rules"


def rules(
    project: Project, scope: Scope = "everywhere", text_id: int | None = None, side: int = SOURCE
) -> str:
    return project.setting(_rules_key(side, *reach(project, scope, text_id)), "")


def set_rules(
    project: Project,
    written: str,
    scope: Scope = "everywhere",
    text_id: int | None = None,
    side: int = SOURCE,
) -> Change:
    """They rewrite each word before the orthography's rules do, and so steer the proposals."""
    parse_rules(written := written.strip())
    with project.edit(N_("Edit the rules of the edition"), written) as change:
        if written != rules(project, scope, text_id, side):
            project.set_setting(_rules_key(side, *reach(project, scope, text_id)), written)
    return change


def rules_in(project: Project, side: int, text_id: int, dialect: str) -> str:
    """All that hold in a text."""
    reaches: Sequence[tuple[int, str]] = (text_id, ""), (0, dialect), (0, "")
    keys = dict.fromkeys(_rules_key(side, *one) for one in reaches)
    return "\n".join(filter(None, map(project.setting, keys)))
