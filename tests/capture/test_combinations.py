"""Where two rules meet: rescuing a hostage, marching one, deadly methods, and defiance more than once."""

from fractions import Fraction

import pytest

from tests.arenas import log
from tests.capture.arena import ALLEY, GUARD, MARKS_TURN, MATE, NEXT_ROUND, SEIZE, VIAL, captured, dead, fails, struck
from tests.support import in_20
from tussle import BadInput

RESCUE = f"{NEXT_ROUND}; guard"
DOOR = {"walls": [[6, row] for row in range(9) if row != 2]}
POISON = {**VIAL, "effect": {"save": "fortitude", "dc": 19, "condition": "dead"}}
GRENADE = {**VIAL, "effect": {"damage": "12"}}


@pytest.mark.parametrize("size", ["medium", "large"])
class TestRescue:
    @pytest.fixture
    def standoff(self, size):
        """The rogue and the mark share 3,2. A Large mark also fills the squares behind and below."""
        return ALLEY(
            rogue={"at": [3, 1]}, mark={"size": size, "at": [3, 2] if size == "medium" else [2, 2]}, guard=GUARD
        )

    def test_by_a_grapple(self, standoff):
        after = standoff.after(f"{RESCUE} grapple rogue dice=20,20,1,1")
        assert (after.guard.holds, after.guard.at) == (["rogue"], after.rogue.at)

    def test_by_a_bull_rush(self, standoff):
        after = standoff.after(f"{RESCUE} bull-rush rogue follow=true distance=3 counter=no dice=20,1")
        assert (after.rogue.x, after.guard.x == 1) == (0, True)

    def test_a_short_rush_leaves_the_rescuer_outside_the_hostages_square(self, standoff):
        after = standoff.after(f"{RESCUE} bull-rush rogue counter=no dice=20,1")
        assert (after.rogue.x, after.guard.x) == (2, 4)

    def test_by_an_overrun(self, standoff, size):
        after = standoff.after(f"{RESCUE} overrun rogue dice=20,1")
        assert ("prone" in after.rogue, after.guard.x) == (True, 2 if size == "medium" else 1)

    @pytest.mark.parametrize("maneuver", ["bull-rush", "overrun", "drag", "reposition to=4,1", "grapple", "trip"])
    def test_in_pathfinder(self, standoff, maneuver):
        name, _, keys = maneuver.partition(" ")
        assert standoff(ruleset="pf1", mark={"items": []}, guard={"items": []}).success(
            f"{RESCUE} {name} rogue {keys}"
        ) == in_20(5)


def test_a_hostage_is_no_cover_for_its_captor():
    archer = {**GUARD, "at": [9, 2], "items": [{"id": "bow", "hands": 2, "damage": "1", "range": 20}]}
    assert "cover" not in log(ALLEY(mark={"size": "large"}, guard=archer), f"{RESCUE} attack rogue")


class TestMarching:
    WALK = f"{SEIZE}; rogue move to=8,2"

    def test_through_a_door_that_the_captive_fits(self, alley):
        after = alley(map=DOOR).after(self.WALK)
        assert (after.mark.at, captured(after)) == ((8, 2), True)

    @pytest.mark.parametrize(
        ("mark", "reason"),
        [
            ({"size": "large"}, "does not fit the way"),
            ({"int": "none"}, "does not see its danger"),
            ({"conditions": ["stunned"]}, "cannot walk"),
            ({"conditions": ["prone"]}, "cannot walk"),
            ({"conditions": ["immobilized"]}, "is immobilized"),
        ],
    )
    def test_one_that_cannot_follow_is_left_behind_after_a_warning(self, alley, mark, reason):
        arena = alley(mark=mark, map=DOOR)
        after = arena.after(self.WALK)
        assert (after.rogue.x, after.mark.x, captured(after)) == (8, 3, False)
        assert f"mark would be left behind: it {reason}" in log(arena, self.WALK)

    @pytest.mark.parametrize(("size", "carried"), [("small", True), ("medium", True), ("large", False)])
    def test_the_helpless_are_carried_if_they_are_no_larger(self, alley, size, carried):
        after = alley(mark={"size": size, "hp_now": -3, "int": "none"}).after("rogue capture mark; rogue move to=8,2")
        assert (after.mark.x, captured(after)) == (8 if carried else 3, carried)

    def test_at_a_table_the_captor_can_think_again(self, alley):
        fight = alley(mark={"int": "none"}).fight()
        fight.run(SEIZE)
        before = fight.state
        assert fight.submit("rogue move to=8,2").prompt.key == "leave"
        fight.answer("false")
        assert fight.state == before

    def test_a_captor_that_is_stopped_has_brought_it_that_far(self, alley):
        tripper = {
            **GUARD,
            "at": [6, 1],
            "feats": ["Improved Trip"],
            "items": [{**GUARD["items"][0], "tags": ["trip"]}],
        }
        after = alley(guard=tripper, map={"height": 3}).after(
            f"{SEIZE}; rogue move to=9,2 counter=trip totals=30,30,1,1"
        )
        assert ("prone" in after.rogue, after.rogue.x, after.mark.x) == (True, 5, 5)

    def test_a_captor_enters_a_big_captives_space_at_its_own_side(self, alley):
        assert alley(rogue={"at": [6, 4]}, mark={"size": "huge"}).after(SEIZE).rogue.at == (5, 4)


class TestDeadlyMethods:
    KILL = f"{NEXT_ROUND}; rogue coup-de-grace mark"

    def test_a_poison_delivers_its_own_save_and_result(self, alley):
        arena = alley(rogue={"items": [POISON]})
        assert arena.chance(self.KILL, dead) == 1 - (1 - fails(8, 19)) * (1 - fails(8, 10))
        assert arena.chance(self.KILL, struck) == 0

    def test_a_grenades_damage_counts_toward_both_saves(self, alley):
        arena = alley(rogue={"items": [GRENADE]})
        assert arena.chance("rogue capture mark dice=15", captured) == fails(3, 22)
        assert arena.spread(self.KILL, lambda p: p.mark.damage) == {12: 1}
        assert arena.chance(self.KILL, dead) == fails(8, 22)
        assert arena.chance("rogue deathblow mark", dead) == fails(8, 17)

    def test_it_works_on_the_immune_and_may_need_only_a_touch(self, alley):
        arena = alley(rogue={"items": [{**GRENADE, "touch": True}]}, mark={"crit_immune": True, "dr": 20, "touch": 10})
        assert arena.chance("rogue capture mark", captured) == in_20(17) * fails(3, 22)
        assert arena.chance(self.KILL, dead) == fails(8, 22)

    def test_one_with_nothing_to_deliver_is_reported(self, alley):
        assert "does no harm of its own" in alley(rogue={"items": [VIAL]}).fight().notices[0]

    @pytest.mark.parametrize(
        ("item", "error"),
        [({**POISON, "deadly": False}, "must be deadly"), ({**VIAL, "effect": {"condition": "deed"}}, "dead")],
    )
    def test_a_bad_effect_is_an_error(self, item, error):
        with pytest.raises(BadInput, match=error):
            ALLEY(rogue={"items": [item]}).fight()


class TestDefiance:
    WINS = f"{MARKS_TURN}; mark drop club dice=20,1"
    CAPTOR_WINS = Fraction(7, 10)  # +0 against −4

    def test_a_captive_that_wins_the_check_has_the_rest_of_its_turn(self, alley):
        assert alley.chance(f"{self.WINS}; mark pick-up club", struck) == 0
        again = alley(options={"one_check_a_turn": False})
        assert again.chance(f"{self.WINS}; mark pick-up club", struck) == self.CAPTOR_WINS

    def test_and_rolls_anew_in_its_next(self, alley):
        script = f"{self.WINS}; next; rogue maintain-capture; next; mark pick-up club"
        assert alley.chance(script, struck) == self.CAPTOR_WINS

    def test_an_attack_of_opportunity_defies(self, alley):
        arena, passing = alley(mate={**MATE, "at": [4, 2]}), f"{MARKS_TURN}; mate move to=9,2"
        assert arena.chance(passing, struck) == self.CAPTOR_WINS
        assert arena.chance(passing, lambda p: dead(p) and p.mate.damage) == 0
        assert arena.chance(f"{passing} counter=no", struck) == arena.chance(f"{passing} ordered=true", struck) == 0
        assert arena(options={"opportunity_defies": False}).chance(passing, struck) == 0

    def test_an_effect_can_be_ordered(self, alley):
        assert not struck(alley.after(f"{MARKS_TURN}; mark effect rogue heal=1 ordered=true"))
