"""The project at a glance."""

from nahgui.gui.page import Page
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import label


class OverviewWorkspace(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.body.addWidget(label(self.project.name, "figure"))
