"""`bonus=` on one command."""

from fractions import Fraction

import pytest

from tests.arenas import archers, every_ruleset, log
from tests.capture.arena import ALLEY, MARKS_TURN
from tests.elemental_d6 import arena as elemental
from tests.sagas import arena as sagas
from tests.srd import arena as d35
from tests.srd.sums import rolls
from tests.still_human import arena as still_human
from tests.support import in_20
from tussle import BadInput

GRAB = "hero grab foe"  # succeeds on a 10


def bonuses(arena, commands):
    """What each roll of the last command had as a bonus."""
    terms = (roll["modifiers"] for roll in rolls(arena, commands))
    return [sum(term["value"] for term in some if term["label"] == "bonus") for some in terms]


@every_ruleset
def test_it_goes_to_the_first_roll_alone(ruleset):
    first, *rest = bonuses(archers(ruleset), "ann attack bob bonus=30")
    assert (first, any(rest)) == (30, False)


@pytest.mark.parametrize(("bonus", "faces"), [("2", 13), ("+2", 13), ("-3", 8), ("0", 11)])
def test_a_number(bonus, faces):
    assert sagas.duel.success(f"{GRAB} bonus={bonus}") == in_20(faces)


def test_dice_are_enumerated_and_their_faces_follow_the_rolls_own():
    assert sagas.duel.success(f"{GRAB} bonus=1d4+1") == Fraction(13 + 14 + 15 + 16, 80)
    assert sagas.duel.success(f"{GRAB} bonus=1d6 dice=6") == Fraction(3, 6)
    assert [sagas.duel.success(f"{GRAB} bonus=1d6 dice=6,{face}") for face in (3, 4)] == [0, 1]


def test_a_die_never_makes_a_natural_20():
    assert sagas.duel(foe={"bab": 40}).success(f"{GRAB} bonus=1d6") == in_20(1)


def test_it_adds_to_a_called_total_and_to_a_roll_that_is_not_made():
    assert sagas.duel.success(f"{GRAB} totals=13 bonus=2") == 1
    helpless = sagas.duel(foe={"conditions": ["helpless"]})  # 25 against 8 is a margin of 17
    assert [helpless.after(f"hero shove foe bonus={n} dice=1").foe.x for n in (2, 3)] == [8, 9]


def test_in_a_pool_a_d6_is_one_more_die():
    as_one_pool = elemental.arena(hero={"attacks": [{"id": "palm", "attack": "3+7d6", "damage": "1"}]})
    assert elemental.arena.success("hero attack foe bonus=2d6") == as_one_pool.success("hero attack foe")
    assert elemental.arena.success("hero maneuver foe bonus=2") == elemental.at_least(-1)


def test_in_a_contest_it_is_the_actors_and_counts_toward_a_tie():
    assert still_human.duel.success("hero trip foe bonus=20") == still_human.contest(20)
    evenly_matched = d35.duel(hero={"str": 12})
    assert evenly_matched.success("hero bull-rush foe bonus=2") == d35.wins(2)


def test_it_waits_for_the_commands_own_roll():
    assert bonuses(ALLEY(mark={"init": 30}), f"{MARKS_TURN}; mark attack rogue bonus=3 dice=10,10,2") == [0, 0, 3]
    pit = {"at": [2, 4], "name": "lava", "damage": "1d4"}
    assert sagas.duel(map={"hazards": [pit]}).after("hero move to=2,4 bonus=5 dice=1").hero.damage == 1


@pytest.mark.parametrize(
    "script", ["hero ready grab foe bonus=2; hero trigger", "hero ready grab foe; hero trigger bonus=2"]
)
def test_a_readied_command_takes_one(script):
    assert sagas.duel.success(script) == in_20(13)


def test_one_that_is_not_used_is_reported():
    assert "not needed: a bonus of 2" in log(sagas.duel, "hero move to=2,4 bonus=2")


def test_nonsense_is_an_error():
    with pytest.raises(BadInput, match="bonus"):
        sagas.duel.odds(f"{GRAB} bonus=lots")
