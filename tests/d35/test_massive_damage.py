import pytest

from tests.srd.arena import SWORD, duel
from tests.support import in_20


@pytest.mark.parametrize(
    ("dice", "options", "fails"), [("48", {}, 14), ("47", {}, 0), ("48", {"massive_damage": 0}, 0)]
)
def test_a_hit_for_fifty_calls_for_a_save(dice, options, fails):
    giant = duel(hero={"items": [{**SWORD, "damage": dice}]}, options=options)
    assert giant.chance("hero attack foe dice=10", lambda it: "dead" in it.foe) == in_20(fails)
