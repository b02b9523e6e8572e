"""An offline laptop's clock may be set back, or start again from an early year."""

import os
import time

from nahgui.project import Project, corpus, folder
from nahgui.project.alignment import edits
from nahgui.store import backups


def test_backups_go_on_in_order_after_the_clock_is_set_back(primer):
    later = time.time() + 365 * 86400
    for day in range(1, 7):
        ahead = backups.back_up(primer.db.path, name="ahead-")
        ahead = ahead.rename(ahead.with_name(f"2999-01-0{day}T10-00-00.000000.sqlite"))
        os.utime(ahead, (later, later))
    edits.note(primer, next(corpus.beads(primer)).id, "After")
    primer.close()
    assert not backups.due(primer.db.path)
    folder.restore_backup(primer.folder)
    with Project.open(primer.folder) as restored:
        assert next(corpus.beads(restored)).note == "After"
