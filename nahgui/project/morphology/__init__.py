"""Segmenting a project's words: train, review, keep an inventory of morphs, and evaluate.

`side` is 0 for the source language and 1 for the target. See docs/reference/morphology.md.
"""

from nahgui.project.morphology.morphs import (
    Morph,
    Recut,
    Use,
    apply_change,
    export_inventory,
    glosses,
    inventory,
    plan_change,
    set_gloss,
    uses,
)
from nahgui.project.morphology.review import (
    Imported,
    Option,
    annotations,
    as_form,
    checked,
    confirm,
    export_annotations,
    gold_table,
    import_annotations,
    last_training,
    listed,
    offer,
    options,
    reopen,
    review_progress,
    similar_confirmed,
    unsegmented,
    word,
    words,
)
from nahgui.project.morphology.scoring import (
    Report,
    evaluation_task,
    export_report,
    headings,
    last_report,
)
from nahgui.project.morphology.training import Settings, propose, settings
from nahgui.store.morphology import Word

__all__ = [
    "Imported",
    "Morph",
    "Option",
    "Recut",
    "Report",
    "Settings",
    "Use",
    "Word",
    "annotations",
    "apply_change",
    "as_form",
    "checked",
    "confirm",
    "evaluation_task",
    "export_annotations",
    "export_inventory",
    "export_report",
    "glosses",
    "gold_table",
    "headings",
    "import_annotations",
    "inventory",
    "last_report",
    "last_training",
    "listed",
    "offer",
    "options",
    "plan_change",
    "propose",
    "reopen",
    "review_progress",
    "set_gloss",
    "settings",
    "similar_confirmed",
    "training_task",
    "unsegmented",
    "uses",
    "word",
    "words",
]

training_task = propose  # The name that earlier manuals gave it.
