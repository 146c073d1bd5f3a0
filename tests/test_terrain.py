"""Cover, difficult ground and paths, in every ruleset."""

from fractions import Fraction
from random import Random

import pytest

from tests.arenas import archers, every_ruleset, log
from tests.support import in_20
from tussle.core.live import LiveTable
from tussle.core.turns import open_fight
from tussle.core.walking import preview_walk
from tussle.files.encounters import load_scene

# In the open, and behind cover.
HITS = {
    "sagas": (in_20(11), in_20(6)),  # d20 against 10, and 15
    "d35": (in_20(11), in_20(7)),  # against 10, and 14
    "pf1": (in_20(11), in_20(7)),
    "still-human": (Fraction(6, 10), Fraction(4, 10)),  # 5 + d10 against 10, and 12
    "elemental-d6": (Fraction(7, 8), Fraction(1, 2)),  # two coins against one, and one plus 1
}
RUBBLE = {"difficult": [[2, row] for row in range(9)]}
SWORDSMAN = {"items": [{"id": "sword", "hands": 1, "damage": "1"}]}


@every_ruleset
def test_cover_shelters_whoever_is_behind_it(ruleset):
    plain, sheltered = HITS[ruleset]
    arena = archers(ruleset)(map={"cover": [[6, 4]]})
    assert arena.success("ann attack bob") == sheltered
    assert "cover" in log(arena, "ann attack bob")
    assert arena.success("ann attack bob cover=false") == plain
    assert arena.success("next; bob attack ann") == plain
    assert arena(options={"cover_bonus": 0}).success("ann attack bob") == plain


@every_ruleset
def test_difficult_ground_costs_double(ruleset):
    arena = archers(ruleset)(map=RUBBLE, bob={"at": [12, 8]})
    assert arena.after("ann move to=6,4").ann.at == (6, 4)  # 2 + 1 + 1 + 1 + 1
    assert "no path" in arena.refusal("ann move to=7,4")
    assert "1,4 → 2,4 → 3,4" in log(arena, "ann move to=3,4")


@pytest.mark.parametrize("ruleset", ["sagas", "d35", "pf1"])
def test_difficult_ground_bars_hurrying(ruleset):
    arena = archers(ruleset)(map=RUBBLE, ann=SWORDSMAN)
    assert "difficult at 2,4" in arena.refusal("ann attack bob charge=true")
    if ruleset != "sagas":
        assert "difficult at 2,4" in arena.refusal("ann run to=5,4")
        assert arena.refusal("ann step to=2,4")


def test_a_big_creature_is_slowed_by_any_part_of_its_space():
    arena = archers("pf1")(map={"difficult": [[3, 5]]}, ann={"size": "large", "speed": 1})
    assert "no path" in arena.refusal("ann move to=2,4")


def preview(arena, to):
    scene = load_scene(arena.encounter)
    table = LiveTable(scene, scene.before_the_fight(), Random(0))
    open_fight(table, roll_initiative=False)
    return preview_walk(table.creatures["ann"], to)


@every_ruleset
def test_the_preview_names_who_threatens(ruleset):
    arena = archers(ruleset)(bob={"at": [2, 4], **SWORDSMAN})
    threats = [] if ruleset in ("still-human", "elemental-d6") else ["bob"]
    assert preview(arena, (0, 4)) == ([(0, 4)], 1, threats, ruleset in ("d35", "pf1"))
    assert preview(arena, (13, 8)) is None


@pytest.mark.parametrize("row", [2, 6])
def test_of_equal_paths_the_safe_one_is_taken(row):
    arena = archers("pf1")(map={"walls": [[3, 4]]}, bob={"at": [3, row], **SWORDSMAN})
    assert preview(arena, (5, 4))[1:3] == (5, [])


def test_sagas_reports_a_threat_and_resolves_it_only_by_option():
    arena = archers("sagas")(bob={"at": [2, 4], **SWORDSMAN})
    assert "threatened by bob" in log(arena, "ann move to=0,4")
    assert arena.chance("ann move to=0,4", lambda end: end.ann.damage) == 0
    assert arena(options={"moving_provokes": True}).chance("ann move to=0,4", lambda end: end.ann.damage) == in_20(11)


def test_an_obstacle_beside_both_is_cover_and_one_underfoot_is_not():
    arena = archers("pf1")(bob={"at": [3, 4]})
    assert arena(map={"cover": [[2, 4]]}).success("ann attack bob") == in_20(7)
    assert arena(map={"cover": [[1, 4], [3, 4]]}).success("ann attack bob") == in_20(11)


def test_a_threat_to_the_last_square_that_is_left_counts():
    arena = archers("sagas")(bob={"at": [5, 5], **SWORDSMAN})
    assert [preview(arena, (column, 4)).threats for column in (4, 5)] == [[], ["bob"]]
