"""The hero has Bluff +6. The foe has base attack +2, and AC 15, or 13 without its Dexterity."""

from fractions import Fraction

import pytest

from tests.srd.arena import BOW, duel, friend
from tests.srd.sums import sums
from tests.support import in_20

FEINT, ATTACK, ROUND = "hero feint foe", "hero attack foe", "next; next"
FOOLED = f"{FEINT} dice=20,1"
sly = duel(hero={"skills": {"bluff": 6}})


@pytest.fixture(params=["d35", "pf1"])
def arena(request):
    return sly(ruleset=request.param)


@pytest.mark.parametrize(
    ("foe", "edge"),
    [({}, 4), ({"wis": 18}, 0), ({"skills": {"sense-motive": 7}}, -3), ({"conditions": ["shaken"]}, 6)],
)
def test_in_d35_bluff_must_exceed_sense_motive_and_base_attack(foe, edge):
    ways = sum(mine + edge > theirs for mine in range(1, 21) for theirs in range(1, 21))
    assert sly(foe=foe).success(FEINT) == Fraction(ways, 400)


@pytest.mark.parametrize(
    ("foe", "dc"),
    [({}, 12), ({"wis": 18}, 16), ({"skills": {"sense-motive": 7}}, 17), ({"skills": {"sense-motive": 1}}, 12)],
)
def test_in_pf1_the_dc_is_the_higher_of_two(foe, dc):
    assert sly(ruleset="pf1", foe=foe).success(FEINT) == in_20(21 + 6 - dc)


@pytest.mark.parametrize(
    ("foe", "bonus"), [({"int": 3}, 6), ({"humanoid": False}, 2), ({"hands": 0}, 2), ({"hands": 0, "int": 2}, -2)]
)
def test_beasts_are_hard_to_fool(arena, foe, bonus):
    assert sums(arena(foe={"items": [], **foe}), FEINT)[0] == bonus


def test_bluff_is_0_unless_the_sheet_has_it():
    assert sums(duel, FEINT)[0] == 0


def test_who_cannot_be_fooled(arena):
    assert "no Intelligence" in arena(foe={"int": "none"}).refusal(FEINT)
    assert "cannot reach" in arena(foe={"at": [5, 4]}).refusal(FEINT)
    assert "in a grapple" in sly(hero={"holds": ["foe"]}).refusal(FEINT)


def test_it_opens_one_melee_attack_until_the_next_turn_ends(arena):
    def armor_class(commands, **changes):
        return sums(arena(**changes), f"{FOOLED}; {commands}")[1]

    assert armor_class(f"{ROUND}; {ATTACK}") == 13
    assert armor_class(f"{ROUND}; {ROUND}; {ATTACK}") == 15
    assert armor_class(f"{ROUND}; {ATTACK} dice=1; {ATTACK}", hero={"bab": 6}) == 15
    assert armor_class(f"{ROUND}; {ATTACK}", hero={"items": [BOW]}) == 15
    assert armor_class(f"{ROUND}; ally attack foe", ally=friend(4, 3)) == 15


def test_improved_feint_leaves_time_for_a_sneak_attack(arena):
    assert "standard action" in arena.refusal(f"{FOOLED}; {ATTACK}")
    rogue = arena(hero={"feats": ["Improved Feint"], "sneak": 1})
    assert rogue.after(f"{FOOLED}; {ATTACK} dice=10,6").foe.damage == 5 + 6
    assert rogue.after(f"{FEINT} dice=1,20; {ATTACK} dice=10").foe.damage == 5


def test_in_pf1_it_opens_cmd_too():
    assert sums(sly(ruleset="pf1"), f"{FOOLED}; {ROUND}; hero trip foe")[1] == 10 + 2 + 1
