import pytest

from tests.safety.crashes import KINDS, crash


@pytest.mark.parametrize("kind", KINDS)
def test_a_kill_loses_no_acknowledged_decision(primer, tmp_path, kind):
    primer.close()
    for seed in range(2):
        assert crash(primer.folder, tmp_path, kind, seed)["kills"] == 1
