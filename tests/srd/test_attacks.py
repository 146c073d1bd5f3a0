from fractions import Fraction

import pytest

from tests.srd.arena import BOW, KNIFE, SWORD, alert, duel, friend, other
from tests.support import in_20

BITE = {"id": "bite", "damage": "3", "tags": ["natural"]}
CLAWS = {"id": "claws", "damage": "2", "tags": ["natural"], "count": 2, "secondary": True}
archer = duel(hero={"items": [BOW]}, foe={"at": [6, 4]})  # +6 to hit, so on a 9


def harm(position):
    return position.foe.damage


def test_a_confirmed_threat_doubles_the_damage():
    critical = in_20(1) * in_20(13)
    assert duel.spread("hero attack foe", harm) == {0: in_20(7), 5: in_20(13) - critical, 10: critical}


def test_threat_range_and_multiplier():
    keen = duel(hero={"items": [{**SWORD, "threat": 18, "multiplier": 3}]})
    assert keen.spread("hero attack foe", harm)[15] == in_20(3) * in_20(13)
    assert set(keen(foe={"crit_immune": True}).spread("hero attack foe", harm)) == {0, 5}


@pytest.mark.parametrize(("ac", "faces"), [(60, 1), (1, 19)])
def test_twenty_hits_and_one_misses(ac, faces):
    assert duel(foe={"ac": ac}).success("hero attack foe") == in_20(faces)


def test_two_hands_add_half_as_much_strength_and_dr_comes_off():
    assert duel(hero={"items": [{**SWORD, "hands": 2}]}, foe={"dr": 2}).after("hero attack foe dice=10").foe.damage == 4


def test_iterative_attacks():
    veteran, miss = duel(hero={"bab": 11}), "hero attack foe dice=1;"
    assert [veteran.success(miss * made + "hero attack foe") for made in range(3)] == [in_20(19), in_20(14), in_20(9)]
    assert "only 3 attacks" in veteran.refusal(miss * 3 + "hero attack foe")
    assert "only 1 attack" in duel.refusal(miss + "hero attack foe")
    assert "move action" in veteran.refusal("hero move to=3,3;" + miss + "hero attack foe")


def test_natural_attacks():
    beast, miss = duel(hero={"items": [BITE, CLAWS]}), "hero attack foe dice=1;"
    assert beast.success(miss + "hero attack foe") == in_20(8)
    assert beast.after("hero attack foe dice=10; hero attack foe dice=15; hero attack foe dice=15").foe.damage == 11
    assert "all of its claws" in beast.refusal(miss * 3 + "hero attack foe with=claws")
    assert duel(hero={"items": [BITE]}).after("hero attack foe dice=10").foe.damage == 6


@pytest.mark.parametrize(("at", "faces"), [((5, 4), 15), ((5, 5), 13), ((4, 3), 13)])
def test_flanking_takes_the_opposite_side(at, faces):
    assert duel(ally=friend(*at)).success("hero attack foe") == in_20(faces)


def test_an_unarmed_ally_does_not_flank():
    assert duel(ally=friend(5, 4, items=[])).success("hero attack foe") == in_20(13)


def test_sneak_attack_needs_an_opening_and_is_not_multiplied():
    rogue = duel(hero={"sneak": 2})
    assert rogue.after("hero attack foe dice=10").foe.damage == 5
    assert rogue(ally=friend(5, 4)).after("hero attack foe dice=10,3,4").foe.damage == 12
    assert rogue(foe={"conditions": ["flat-footed"]}).after("hero attack foe dice=20,20,3,4").foe.damage == 17


@pytest.mark.parametrize(
    ("condition", "faces"), [("flat-footed", 15), ("prone", 17), ("stunned", 17), ("helpless", 19), ("entangled", 15)]
)
def test_conditions_lower_ac(condition, faces):
    assert duel(foe={"conditions": [condition]}).success("hero attack foe") == in_20(faces)


def test_weapon_finesse():
    nimble = duel(hero={"dex": 18, "feats": ["Weapon Finesse"], "items": [KNIFE]})
    assert nimble.success("hero attack foe") == in_20(15)


def test_range_melee_and_cover_hinder_a_shot():
    shot = "hero attack foe"
    assert archer.success(shot) == in_20(12)
    assert archer.after(f"{shot} dice=10").foe.damage == 4
    assert archer(foe={"at": [7, 4]}).success(shot) == in_20(10)
    assert archer(ally=friend(7, 4)).success(shot) == in_20(8)
    assert archer(ally=friend(7, 4), hero={"feats": ["Precise Shot"]}).success(shot) == in_20(12)
    assert archer(screen=other(5, 4)).success(shot) == in_20(8)
    assert archer(foe={"conditions": ["prone"]}).success(shot) == in_20(8)
    assert "wall" in archer(map={"walls": [[5, 4]]}).refusal(shot)


def test_a_corner_gives_cover_in_melee():
    assert duel(foe={"at": [4, 5]}, map={"walls": [[4, 4]]}).success("hero attack foe") == in_20(9)


@pytest.mark.parametrize(
    ("hero", "provoked"),
    [({"items": [BOW]}, True), ({"items": []}, True), ({"items": [], "feats": ["Improved Unarmed Strike"]}, False)],
)
def test_shots_and_bare_hands_provoke(hero, provoked):
    assert alert(hero=hero).chance("hero attack foe", lambda it: it.hero.damage) == in_20(13) * provoked


def test_nonlethal_damage_with_a_weapon():
    assert duel.success("hero attack foe nonlethal=true") == in_20(9)
    foe = duel.after("hero attack foe nonlethal=true dice=15").foe
    assert (foe.damage, foe.nonlethal) == (0, 5)


def test_a_charge():
    far = duel(foe={"at": [12, 4]})
    assert far.success("hero attack foe charge=true") == in_20(15)
    assert far.after("hero attack foe charge=true dice=1").hero.at == (11, 4)
    assert far.success("hero attack foe charge=true dice=1; next; foe attack hero") == in_20(15)
    assert "at least 2" in duel(foe={"at": [5, 4]}).refusal("hero attack foe charge=true")
    assert "in the way" in far(ally=friend(7, 4)).refusal("hero attack foe charge=true")


def test_aid():
    pair = duel(ally=friend(4, 3, initiative=30))
    assert pair.success("ally aid hero") == Fraction(14, 20)
    assert pair.success("ally aid hero dice=10; next; hero attack foe") == in_20(15)
    assert pair.success("ally aid hero for=defense dice=10; next; next; foe attack hero") == in_20(11)
