"""An item as the linguist is arranging it, before Enter makes it a decision."""

from collections.abc import Mapping

from nahgui.project import Project
from nahgui.project.variants import Group, Item, deciding
from nahgui.store.variant_decisions import Decision, Relation


class Draft:
    def __init__(self, project: Project, side: int, item: Item) -> None:
        self._project, self._side, self.item = project, side, item
        self.counts, self.decided = dict(item.counts), dict(item.decided)
        self.group = {f: number for number, forms in enumerate(item.groups, 1) for f in forms}
        self.relations: dict[str, Relation] = {f: d.relation for f, d in self.decided.items()}
        self._standards: dict[int, str] = {}
        self.is_changed = False

    @property
    def forms(self) -> list[str]:
        return list(self.counts)

    def members(self, number: int) -> list[str]:
        return [f for f in self.counts if self.group[f] == number and not self.is_unsure(f)]

    def is_unsure(self, form: str) -> bool:
        return self.relations.get(form) == "unsure"

    def standard(self, form: str) -> str:
        """What the form will be normalised to."""
        members = self.members(self.group[form])
        if form not in members:
            return form
        if chosen := self._standards.get(self.group[form]):
            return chosen
        parts = [members, [other for other in self.counts if other not in members]]
        inherited = deciding.heirs(parts, self.decided, self.counts)[0]
        counts = {member: self.counts[member] for member in members}
        return deciding.standard_for(self._project, self._side, counts, inherited)

    def move(self, form: str, number: int) -> None:
        if number != self.group.get(form, number):
            self._release(form)
        self.group[form] = number
        if self.is_unsure(form):
            del self.relations[form]
        self.is_changed = True

    def _release(self, form: str) -> None:
        """A standard form leaves with the form itself, or with the group's last member."""
        number = self.group[form]
        if self._standards.get(number) == form or self.members(number) == [form]:
            self._standards.pop(number, None)

    def take_out(self, form: str) -> None:
        others = {number for other, number in self.group.items() if other != form}
        self.move(form, min(set(range(1, len(self.group) + 1)) - others))

    def set_standard(self, form: str, standard: str) -> None:
        self.move(form, self.group[form])
        self._standards[self.group[form]] = standard

    def toggle(self, form: str, relation: Relation) -> None:
        if relation == "unsure":
            self._release(form)
        self.relations[form] = "spelling" if self.relations.get(form) == relation else relation
        self.is_changed = True

    def add(self, beside: str, counts: Mapping[str, int], decided: Mapping[str, Decision]) -> None:
        self.counts |= counts
        self.decided |= decided
        for form in counts:
            self.relations.setdefault(
                form, decided[form].relation if form in decided else "spelling"
            )
            self.move(form, self.group[beside])

    def groups(self) -> list[Group]:
        parts = [
            members
            for number in sorted(set(self.group.values()))
            if (members := self.members(number))
        ]
        parts += [[form] for form in self.counts if self.is_unsure(form)]
        return [
            Group(
                forms,
                self.standard(forms[0]),
                {f: self.relations.get(f, "spelling") for f in forms},
            )
            for forms in parts
        ]
