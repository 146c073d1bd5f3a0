"""A creature that is moved against its will needs a way that it fits, and `push=` on an effect."""

import pytest

from tests.arenas import archers, every_ruleset, log
from tests.elemental_d6 import arena as elemental
from tests.pf1 import arena as pf1
from tests.sagas import arena as sagas
from tests.srd import arena as d35
from tests.still_human import arena as still_human
from tests.support import in_20
from tussle import BadInput


def door(column, row=4):
    """A wall down a whole column, with a gap of one square."""
    return {"walls": [[column, other] for other in range(9) if other != row]}


def lava(*cells):
    return {"hazards": [{"at": list(map(list, cells)), "name": "lava", "damage": "10"}]}


@pytest.mark.parametrize(("arena", "grab"), [(sagas.duel, "grab"), (pf1.duel, "grapple")], ids=["sagas", "pf1"])
class TestPullingIn:
    @pytest.fixture
    def apart(self, arena):
        return arena(hero={"at": [3, 4], "reach": 3}, foe={"at": [5, 4]})

    def test_it_avoids_a_hazard_unless_told_otherwise(self, apart, grab):
        burning = apart(map=lava((4, 4)))
        foe = burning.after(f"hero {grab} foe dice=20").foe
        assert (foe.at, foe.damage) == ((4, 3), 0)
        assert burning.after(f"hero {grab} foe dice=20 place=4,4").foe.damage == 10

    def test_the_place_must_be_open_and_adjacent(self, apart, grab):
        assert apart.after(f"hero {grab} foe dice=20 place=2,4").foe.at == (2, 4)
        assert "not an open space next to hero" in apart.refusal(f"hero {grab} foe place=5,5")

    def test_a_table_is_asked_only_after_a_success(self, apart, grab):
        assert apart.fight().submit(f"hero {grab} foe dice=1").prompt is None
        assert apart.fight().submit(f"hero {grab} foe dice=20").prompt.key == "place"

    def test_nobody_is_pulled_through_a_gap_that_is_too_narrow(self, apart, grab):
        behind_a_door = apart(map=door(5), foe={"at": [6, 4]})
        assert behind_a_door.success(f"hero {grab} foe") == in_20(11)
        assert behind_a_door(foe={"size": "large"}).success(f"hero {grab} foe") == 0


class TestDragging:
    def test_a_large_creature_is_not_dragged_through_a_door(self):
        arena = sagas.held(hero={"at": [6, 4]}, foe={"at": [7, 4]}, map=door(5))
        script = "hero maintain dice=20; hero drag to=0,4 dice=20"
        assert arena.after(script).foe.x == 1
        after = arena(foe={"size": "large"}).after(script)
        assert (after.hero.x, after.foe.x) == (5, 6)

    def test_nor_in_pathfinder(self):
        arena = pf1.held(hero={"at": [6, 4]}, foe={"at": [7, 4], "size": "large"}, map=door(5))
        assert "no way for foe to follow" in arena.refusal("hero maintain then=move to=3,4")

    def test_the_target_crosses_a_hazard_that_it_cannot_be_led_round(self):
        script = "hero maintain dice=20; hero drag to=0,4 dice=20"
        arena = sagas.held(hero={"at": [6, 4]}, foe={"at": [7, 4]})
        assert arena(map=lava((4, 4))).after(script).foe.damage == 0
        assert arena(map=lava(*((4, row) for row in range(9)))).after(f"{script},1").foe.damage == 10

    def test_a_whole_grapple_crosses_one_in_35(self):
        arena = d35.duel(hero={"holds": ["foe"], "at": [4, 4]}, map=lava((3, 4)))
        assert arena.after("hero move-grapple to=1,4 dice=20,1").foe.damage == 10


def test_a_large_creature_is_not_thrown_through_a_door():
    arena, script = sagas.held(hero={"at": [6, 4]}, foe={"at": [7, 4]}, map=door(5)), "hero maintain dice=20"
    assert arena.after(f"{script}; hero throw to=3,4").foe.x == 3
    assert "a wall is in the way" in arena(foe={"size": "large"}).refusal(f"{script}; hero throw to=3,4")


def test_a_large_creature_does_not_leap_through_a_door():
    arena = still_human.duel(hero={"at": [3, 4], "speed": 12}, foe={"at": [9, 4]}, map=door(5))
    assert arena.after("hero jump-attack foe dice=1,1,1").hero.x == 8
    assert "wall" in arena(hero={"size": "large"}).refusal("hero jump-attack foe")


def test_nobody_lands_or_steps_clear_in_a_hazard_by_default():
    assert (
        still_human.duel(foe={"at": [5, 4]}, map=lava((4, 4))).after("hero jump-attack foe dice=1,1,1").hero.damage == 0
    )
    beside = [(4, 3), (3, 4), (5, 4), (4, 5)]
    wrestling = d35.duel(hero={"at": [4, 4]}, foe={"holds": ["hero"]}, map=lava(*beside))
    assert wrestling.after("hero escape dice=20,1").hero.damage == 0


def test_a_creature_that_is_moved_is_no_longer_pinned_to_the_wall():
    arena = sagas.duel(ally=sagas.friend(4, 3, initiative=15), map={"walls": [[5, 4]]})
    assert "pinned" in arena.after("hero shove foe dice=20,1").foe
    assert "pinned" not in arena.after("hero shove foe dice=20,1; next; ally shove foe dice=20,1").foe


@pytest.mark.parametrize("arena", [still_human.held, elemental.arena(hero={"holds": ["foe"]})])
def test_a_holder_cannot_walk_onto_the_creature_that_it_holds(arena):
    column, row = arena.combatants["foe"]["at"]
    assert "foe is in the way" in arena.refusal(f"hero move to={column},{row}")


@every_ruleset
class TestPushByAnEffect:
    def test_it_goes_straight_away_until_something_stops_it(self, ruleset):
        arena = archers(ruleset)
        assert arena.after("ann effect bob push=3").bob.at == (10, 4)
        assert arena(map={"walls": [[9, 4]]}).after("ann effect bob push=3").bob.x == 8
        assert arena(cat={"at": [10, 4]}).after("ann effect bob push=3").bob.x == 9

    def test_the_farther_target_makes_room_for_the_nearer(self, ruleset):
        after = archers(ruleset)(cat={"at": [8, 4]}).after("ann effect bob,cat push=2")
        assert (after.bob.x, after.cat.x) == (9, 10)

    def test_it_enters_hazards_and_ends_holds(self, ruleset):
        arena = archers(ruleset)(cat={"at": [7, 3], "holds": ["bob"]}, map=lava((9, 4)))
        after = arena.after("ann effect bob push=3")
        assert (after.bob.damage, after.cat.holds) == (10, [])

    def test_a_save_negates_it(self, ruleset):
        save = {"still-human": "body", "elemental-d6": "strength"}.get(ruleset, "fortitude")
        script = f"ann effect bob push=2 save={save} dc=3 totals="
        assert [archers(ruleset).after(f"{script}{total}").bob.x for total in (2, 3)] == [9, 7]

    def test_it_can_be_on_the_sheet(self, ruleset):
        arena = archers(ruleset)(ann={"effects": [{"id": "gust", "push": 2}]})
        assert "ann effect bob name=gust" in [offer.command for offer in arena.fight().actions() if offer.legal]
        assert "bob is pushed 2" in log(arena, "ann effect bob name=gust")


def test_a_hazard_has_no_direction_to_push_in():
    with pytest.raises(BadInput, match="push"):
        archers("pf1")(map={"hazards": [{"at": [5, 5], "push": 2}]}).fight()
