"""CMB and CMD: the formulas, printed totals, feats and conditions."""

import pytest

import tussle
from tests.pf1.arena import CLUB, KEY, duel, feats, friend
from tests.srd.sums import by_formula, rolls, sums
from tests.support import in_20

TRIP = "hero trip foe"
MANEUVERS = [
    "bull-rush",
    "dirty-trick",
    "disarm",
    "drag",
    "grapple",
    "overrun",
    "reposition",
    "steal",
    "sunder",
    "trip",
]

equipped = duel(hero={"items": [{"id": "spikes", "damage": "1", "tags": ["spikes"]}]}, foe={"items": [CLUB, KEY]})


def command(maneuver):
    return f"hero {maneuver} foe" + " to=6,5" * (maneuver == "reposition")


def title(maneuver):
    return maneuver.replace("-", " ").title()


@pytest.mark.parametrize(
    ("fields", "cmb", "cmd"),
    [
        ({"bab": 3, "str": 14, "dex": 12}, 5, 16),
        ({"size": "tiny", "str": 3, "dex": 15}, 0, 6),
        ({"size": "colossal", "bab": 20, "str": 40, "dex": 6}, 43, 51),
        ({"str": "none", "dex": 14, "bab": 2}, 4, 14),
        (feats("Agile Maneuvers", dex=18), 4, 14),
        (feats("Defensive Combat Training", bab=3, hit_dice=7), 3, 17),
        ({"bab": 3, "hit_dice": 7}, 3, 13),
        ({"ac_bonuses": {"armor": 5, "natural": 2, "dodge": 1, "luck": 2, "untyped": -2}}, 0, 11),
        ({"cmb": 30, "cmd": 40}, 0, 10),
    ],
)
def test_the_formulas(fields, cmb, cmd):
    assert (by_formula("pf1", "cmb", fields), by_formula("pf1", "cmd", fields)) == (cmb, cmd)


def test_the_formulas_by_maneuver_count_feats_legs_and_grab():
    beast = duel(hero=feats("Improved Trip", legs=6, items=[{"id": "jaws", "damage": "1", "grab": True}]))
    assert (beast.success(TRIP), beast.success("hero grapple foe")) == (in_20(13), in_20(15))
    assert beast(foe={"bab": 12}).success("next; foe trip hero counter=no") == in_20(8)  # +13 against 16 + 2 + 8


@pytest.mark.parametrize("maneuver", MANEUVERS)
class TestEachManeuver:
    def test_a_tie_succeeds(self, maneuver):
        assert equipped.success(f"{command(maneuver)} counter=no") == in_20(11)

    def test_damage_from_the_attack_of_opportunity_comes_off_the_roll(self, maneuver):
        assert sums(equipped, f"{command(maneuver)} dice=15,10", index=-1)[0] == 5 - 4

    def test_improved_provokes_nothing_and_greater_adds_only_to_the_check(self, maneuver):
        both = feats(f"Improved {title(maneuver)}", f"Greater {title(maneuver)}")
        assert sums(equipped(hero=both, foe=both), command(maneuver)) == (9, 17)

    def test_immunity(self, maneuver):
        assert "immune" in equipped(foe={"immune": [maneuver]}).refusal(command(maneuver))


@pytest.mark.parametrize(
    ("hero", "foe", "expected"),
    [
        ({"conditions": ["shaken"]}, {}, (3, 15)),
        ({"conditions": ["prone"]}, {"conditions": ["prone"]}, (1, 11)),
        ({}, {"conditions": ["stunned"]}, (9, 11)),
        ({}, {"conditions": ["blinded"]}, (5, 11)),
        ({}, {"conditions": ["flat-footed"], "ac_bonuses": {"dodge": 2, "deflection": 1}}, (5, 14)),
        ({}, {"conditions": ["flat-footed"], "dex": 6}, (5, 11)),
        ({"holds": ["foe"]}, {}, (3, 13)),
        ({"holds": ["foe"]}, {"conditions": ["pinned"]}, (3, 9)),
        (feats("Improved Trip", cmb=8), {"cmd": 20, "legs": 4}, (8, 20)),
        ({"cmb": 8, "cmb_by": {"trip": 12}}, {"cmd_by": {"trip": 25}, "legs": 4}, (12, 25)),
        ({"cmb": 8, "conditions": ["shaken"]}, {"cmd": 20, "conditions": ["flat-footed"]}, (6, 18)),
        (feats("Agile Maneuvers", cmb=8, conditions=["entangled"]), {"cmd_by": {"drag": 30}}, (4, 15)),
        (feats("Weapon Finesse", dex=20), {"legs": 4}, (8, 19)),
    ],
)
def test_what_goes_into_a_check(hero, foe, expected):
    assert sums(duel(hero=hero, foe=foe), TRIP) == expected


def test_a_penalty_is_named():
    assert "shaken" in str(rolls(duel(hero={"conditions": ["shaken"]}), TRIP)[0]["modifiers"])


def test_flanking_counts():
    assert sums(duel(pal=friend(7, 4, items=[CLUB])), TRIP) == (7, 15)


def test_the_helpless_need_no_roll():
    assert duel(foe={"conditions": ["helpless"], "bab": 40}).success(TRIP) == 1


def test_rulings():
    assert duel(options={"trip_ties_succeed": False}).success(TRIP) == in_20(10)
    assert sums(duel(hero=feats("Weapon Finesse", dex=20), options={"finesse_maneuvers": False}), TRIP)[0] == 5


def test_a_misspelt_maneuver_is_an_error():
    with pytest.raises(tussle.BadInput, match="grapple"):
        duel(hero={"cmb_by": {"graple": 3}}).fight()


@pytest.mark.parametrize(
    ("size", "modifier"),
    {
        "fine": -8,
        "diminutive": -4,
        "tiny": -2,
        "small": -1,
        "large": 1,
        "huge": 2,
        "gargantuan": 4,
        "colossal": 8,
    }.items(),
)
def test_the_special_size_modifier(size, modifier):
    assert [by_formula("pf1", total, {"size": size}) for total in ("cmb", "cmd")] == [modifier, 10 + modifier]


def test_a_score_may_be_0_but_no_less():
    assert by_formula("pf1", "cmb", {"str": 0}) == -5
    with pytest.raises(tussle.BadInput, match="at least 0"):
        duel(hero={"str": -1}).fight()
