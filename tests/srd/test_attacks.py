from fractions import Fraction
from random import Random

import pytest

from tests.srd.arena import BOW, HERO, KNIFE, SWORD, alert, duel, friend, other
from tests.srd.sums import offers, rolls, sums
from tests.support import Arena, in_20
from tussle import BadInput
from tussle.authoring import greatest_damage, weapons
from tussle.core.live import LiveTable
from tussle.files.encounters import load_scene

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


@pytest.mark.parametrize(
    ("size", "modifier"),
    {
        "fine": 8,
        "diminutive": 4,
        "tiny": 2,
        "small": 1,
        "large": -1,
        "huge": -2,
        "gargantuan": -4,
        "colossal": -8,
    }.items(),
)
def test_size_counts_in_attacks_and_ac(size, modifier):
    alike = duel(map=None, hero={"size": size, "at": None}, foe={"size": size, "at": None})
    assert sums(alike, "hero attack foe") == (7 + modifier, 15 + modifier)


@pytest.mark.parametrize(
    ("foe", "ac"),
    [
        ({"ac": 20, "conditions": ["flat-footed"]}, 18),
        ({"ac": 20, "ac_bonuses": {"dodge": 1}, "conditions": ["flat-footed"]}, 17),
        ({"flat_footed": 16, "conditions": ["flat-footed"]}, 16),
        ({"flat_footed": 16, "dex": 6, "conditions": ["flat-footed"]}, 16),
        ({"flat_footed": 16, "conditions": ["helpless"]}, 16 - 5 - 4),
        ({"dex": 2, "conditions": ["entangled"]}, 10 - 5 + 3),  # Dexterity stops at 0
    ],
)
def test_what_lost_dexterity_does_to_ac(foe, ac):
    assert sums(duel(foe=foe), "hero attack foe")[1] == ac


def test_a_full_attack_is_four_attacks_at_most_and_takes_the_move():
    hero, miss = duel(hero={"bab": 25}), "hero attack foe dice=1;"
    assert "only 4 attacks" in hero.refusal(miss * 4 + "hero attack foe")
    assert "move action" in hero.refusal(miss * 2 + "hero move to=0,4")


def test_natural_weapons_are_secondary_after_a_sword():
    armed, commands = duel(hero={"items": [SWORD, BITE]}), "hero attack foe dice=1; hero attack foe with=bite"
    assert sums(armed, commands)[0] == 7 - 5
    assert armed.after(f"{commands} dice=15").foe.damage == 3 + 2 // 2


def test_a_printed_total_has_counted_being_secondary():
    armed = duel(hero={"items": [SWORD, {**BITE, "attack_total": 4}]})
    assert sums(armed, "hero attack foe dice=1; hero attack foe with=bite")[0] == 4


def test_each_natural_weapon_keeps_its_own_count():
    beast = duel(hero={"items": [BITE, CLAWS]})
    assert beast.after("hero attack foe with=claws dice=15; hero attack foe with=bite dice=15").foe.damage == 3 + 5


@pytest.mark.parametrize("ruleset", ["d35", "pf1", "sagas"])
def test_bare_hands_are_not_offered_beside_a_natural_weapon_but_can_be_named(ruleset):
    plain = Arena(ruleset, {"hero": HERO, "foe": {"at": [4, 4], "hp": 9, "initiative": 1}})
    beast = plain(hero={"items": [BITE]})
    assert offers(plain, "attack") == ["hero attack foe", "hero attack foe with=unarmed"]
    assert offers(beast, "attack") == ["hero attack foe"]
    assert rolls(beast, "hero attack foe with=unarmed")[0]["label"] == "unarmed attack"


@pytest.mark.parametrize(
    ("strength", "item", "damage"),
    [(12, {**CLAWS, "damage": "3"}, 4), (6, {**CLAWS, "damage": "3"}, 1), (6, {**SWORD, "hands": 2}, 1), (2, SWORD, 1)],
)
def test_only_a_strength_bonus_is_halved_or_increased_and_a_hit_deals_at_least_1(strength, item, damage):
    weak = duel(hero={"str": strength, "bab": 20, "items": [item]})
    assert weak.after("hero attack foe dice=15").foe.damage == damage


def test_a_broken_weapon_threatens_only_on_a_20_and_only_doubles():
    notched = duel(hero={"items": [{**SWORD, "threat": 18, "multiplier": 3, "broken": True}]})
    assert notched.spread("hero attack foe", harm)[2 * (5 - 2)] == in_20(1) * in_20(11)


def test_who_takes_a_sneak_attack():
    def most(hero=(), **foe):
        rogue = duel(hero={"sneak": 1, **dict(hero)}, foe={"conditions": ["flat-footed"], **foe})
        return max(rogue.spread("hero attack foe dice=15", harm))

    assert (most(), most(crit_immune=True), most({"conditions": ["blinded"]})) == (5 + 6, 5, 5)
    bow = {"items": [BOW]}
    assert (most(bow, at=[9, 4]), most(bow, at=[10, 4]), most(bow, at=[9, 4], conditions=[])) == (4 + 6, 4, 4)


@pytest.mark.parametrize(("column", "bonus", "damage"), [(9, 6 - 2 + 1, 4 + 1), (10, 6 - 4, 4)])
def test_point_blank_shot_reaches_six_squares(column, bonus, damage):
    near = archer(hero={"feats": ["Point-Blank Shot"]}, foe={"at": [column, 4]})
    assert sums(near, "hero attack foe")[0] == bonus
    assert near.after("hero attack foe dice=19").foe.damage == damage


@pytest.mark.parametrize(("tags", "increments"), [([], 10), (["thrown"], 5)])
def test_how_far_a_ranged_weapon_reaches(tags, increments):
    slinger = duel(hero={"at": [0, 4], "items": [{**BOW, "range": 1, "tags": tags}]})
    assert sums(slinger(foe={"at": [increments, 4]}), "hero attack foe")[0] == 6 - 2 * (increments - 1)
    assert "beyond" in slinger(foe={"at": [increments + 1, 4]}).refusal("hero attack foe")


@pytest.mark.parametrize("ally", [friend(8, 4), friend(7, 4, conditions=["helpless"])])
def test_an_ally_that_is_apart_or_helpless_is_not_in_melee(ally):
    assert sums(archer(ally=ally), "hero attack foe")[0] == 6


def test_a_reach_weapon_strikes_at_two_squares_only_and_over_a_creature_with_cover():
    pike = duel(hero={"items": [{**SWORD, "tags": ["reach"]}]})
    assert "too close" in pike.refusal("hero attack foe with=sword")
    assert "beyond" in pike(foe={"at": [6, 4]}).refusal("hero attack foe with=sword")
    assert sums(pike(foe={"at": [5, 4]}, screen=other(4, 4)), "hero attack foe") == (7, 15 + 4)


def test_a_charge_takes_a_melee_weapon_in_hand():
    far = duel(hero={"items": [BOW, {**SWORD, "hands": 0}]}, foe={"at": [8, 4]})
    assert "not a melee weapon" in far.refusal("hero attack foe charge=true with=bow")
    assert "not holding" in far.refusal("hero attack foe charge=true with=sword")


@pytest.mark.parametrize(
    ("hero", "ally", "flanked"),
    [
        ([3, 3], [6, 6], True),  # opposite corners
        ([3, 6], [6, 3], True),
        ([4, 3], [5, 6], True),  # opposite sides, aslant
        ([3, 5], [6, 4], True),
        ([3, 3], [6, 5], False),  # a corner and a side
        ([3, 4], [6, 6], False),
        ([3, 4], [4, 6], False),
        ([3, 4], [3, 5], False),
    ],
)
def test_flanking_a_large_creature(hero, ally, flanked):
    ogre = duel(hero={"at": hero}, foe={"size": "large"}, ally=friend(*ally))
    assert sums(ogre, "hero attack foe")[0] == 7 + 2 * flanked


def test_a_helper_must_reach_an_enemy_that_is_in_melee_with_its_ally():
    pair = duel(ally=friend(2, 4, initiative=30))
    assert "can reach nobody" in pair.refusal("ally aid hero")
    outreached = pair(ally={"at": [6, 4]}, foe={"at": [5, 4], "reach": 2})
    assert outreached.success("ally aid hero") == in_20(14)


def test_the_greatest_ordinary_damage():
    def greatest(damage):
        scene = load_scene(duel(hero={"items": [{**SWORD, "damage": damage}]}).encounter)
        hero = LiveTable(scene, scene.before_the_fight(), Random(0)).creatures["hero"]
        return greatest_damage(hero, weapons(hero)[0])

    assert (greatest("2d6-1d4+3"), greatest("1d2-9")) == (12 - 1 + 3 + 2, 1)


def test_counter_takes_only_this_games_maneuvers():
    with pytest.raises(BadInput, match="choke"):
        alert.odds("hero move to=0,4 counter=choke")


@pytest.mark.parametrize(
    ("hero", "ally", "flanked"), [([4, 3], [4, 5], True), ([4, 3], [5, 5], False), ([3, 4], [2, 4], False)]
)
def test_flanking_from_above_and_not_from_one_side(hero, ally, flanked):
    assert sums(duel(hero={"at": hero}, ally=friend(*ally, reach=2)), "hero attack foe")[0] == 7 + 2 * flanked


def test_a_charge_must_end_in_sight_of_its_target():
    pike = duel(hero={"at": [0, 4], "reach": 2}, foe={"at": [6, 4]}, map={"walls": [[5, 4]]})
    assert "a wall stands between" in pike.refusal("hero attack foe charge=true")


@pytest.mark.parametrize("ruleset", ["d35", "pf1"])
def test_a_weapon_may_have_its_own_reach(ruleset):
    pole = {**SWORD, "reach": 3, "tags": ["trip"]}
    arena = duel(ruleset=ruleset, hero={"items": [pole]}, foe={"at": [6, 4]})
    assert arena.success("hero attack foe") == in_20(13)
    assert arena.success("hero trip foe")
    assert arena.chance("next; foe move to=9,4", lambda p: p.foe.damage) == in_20(13)
    assert "reach" in arena(foe={"at": [7, 4]}).refusal("hero attack foe")


@pytest.mark.parametrize("ruleset", ["d35", "pf1"])
def test_a_whip_trips_as_far_as_it_attacks(ruleset):
    whip = {**SWORD, "id": "whip", "range": 3, "tags": ["whip"]}
    assert duel(ruleset=ruleset, hero={"items": [whip]}, foe={"at": [6, 4]}).success("hero trip foe")
