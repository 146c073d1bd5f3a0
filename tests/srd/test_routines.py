"""Printed routines, the full attack, and how far each weapon reaches."""

from tests.srd.arena import other
from tests.srd.sums import offers, rolls, sums

CLUB = {"id": "club", "hands": 1, "damage_total": "6"}
SLAM = {"id": "slam", "damage_total": "2", "tags": ["natural"]}
BITE = {"id": "bite", "damage_total": "4", "tags": ["natural"]}
BRUTE = {
    "items": [CLUB, SLAM, BITE],
    "routines": [
        {"attacks": [{"item": "club", "bonuses": [9, 4]}, {"item": "bite", "bonuses": [3], "damage_total": "1"}]},
        {"attacks": [{"item": "slam", "bonuses": [8, 8]}, {"item": "bite", "bonuses": [7]}]},
    ],
}


def bonuses(arena, commands):
    return [roll["total"] - roll["natural"] for roll in rolls(arena, commands) if roll["label"].endswith("attack")]


def test_a_full_attack_is_the_first_routine_unless_another_is_named(game):
    assert bonuses(game(hero=BRUTE), "hero full-attack foe dice=2,2,2") == [9, 4, 3]
    assert bonuses(game(hero=BRUTE), "hero full-attack foe routine=2 dice=2,2,2") == [8, 8, 7]
    assert "2 routines" in game(hero=BRUTE).refusal("hero full-attack foe routine=3")


def test_each_entry_deals_its_own_damage(game):
    assert game(hero=BRUTE).after("hero full-attack foe dice=15,15,15").foe.damage == 6 + 6 + 1
    assert game(hero=BRUTE).after("hero full-attack foe routine=2 dice=15,15,15").foe.damage == 2 + 2 + 4


def test_single_attacks_follow_the_routine_that_the_first_began(game):
    brute = game(hero=BRUTE)
    assert sums(brute, "hero attack foe dice=2; hero attack foe")[0] == 4
    assert "no attack of hero's routine 1" in brute.refusal("hero attack foe dice=2; hero attack foe with=slam")
    assert bonuses(brute, "hero attack foe dice=2; hero full-attack foe dice=2,2") == [4, 3]


def test_it_attacks_only_as_printed(game):
    assert "printed routines" in game(hero=BRUTE).refusal("hero attack foe with=unarmed")


def test_a_full_attack_takes_the_whole_turn(game):
    assert "full-round" in game(hero=BRUTE).refusal("hero move to=4,5; hero full-attack foe")


def test_without_routines_it_goes_by_base_attack(game):
    assert bonuses(game(hero={"bab": 11}), "hero full-attack foe dice=1,1,1") == [13, 8, 3]


def test_what_is_left_can_go_to_another_target(game):
    crowd = game(hero=BRUTE, foe={"hp": 2}, second=other(4, 5))
    assert crowd.after("hero full-attack foe next-target=second dice=15,15,15").second.damage == 6 + 1
    assert crowd.after("hero full-attack foe dice=15").second.damage == 0


def test_only_a_pounce_is_a_full_attack_after_a_charge(game):
    far = game(hero=BRUTE, foe={"at": [8, 4]})
    assert "cannot pounce" in far.refusal("hero full-attack foe charge=true")
    rake = {"id": "rake", "damage_total": "1", "attack_total": 5, "count": 2, "tags": ["natural", "rake"]}
    cat = far(hero={"pounce": True, "items": [CLUB, SLAM, BITE, rake]})
    assert bonuses(cat, "hero full-attack foe charge=true routine=2 dice=1,1,1,1,1") == [10, 10, 9, 7, 7]


def test_rend_comes_once_after_two_hits(game):
    render = game(hero=BRUTE | {"rend": {"item": "slam", "damage": "10"}})
    assert render.after("hero full-attack foe routine=2 dice=15,15,1").foe.damage == 2 + 2 + 10
    assert render.after("hero full-attack foe routine=2 dice=15,1,15").foe.damage == 2 + 4


def test_a_powerful_charge_has_its_own_damage(game):
    bull = game(hero={"items": [BITE | {"charge_damage": "11"}]}, foe={"at": [8, 4]})
    assert bull.after("hero attack foe charge=true dice=15").foe.damage == 11


def test_a_touch_attack_ignores_armor(game):
    assert sums(game(hero={"items": [SLAM | {"touch": True}]}), "hero attack foe")[1] == 12


def test_a_weapon_has_its_own_reach(game):
    toad = game(hero={"items": [BITE, SLAM | {"id": "tongue", "reach": 3}]}, foe={"at": [6, 4]})
    assert rolls(toad, "hero attack foe")[0]["label"] == "tongue attack"
    assert "reach" in toad.refusal("hero attack foe with=bite")


def test_with_no_reach_it_must_enter_the_square(game):
    rat = game(hero={"size": "tiny", "reach": 0, "items": [BITE]})
    assert "hero attack foe" not in offers(rat, "attack")
    assert rat.after("hero move to=4,4; hero attack foe dice=15").foe.damage == 4


def test_fifteen_feet_and_the_third_diagonal(game):
    giant = game(hero={"reach": 3, "items": [BITE]}, foe={"at": [6, 7]})
    assert giant.after("hero attack foe dice=15").foe.damage == 4
    assert "reach" in giant(options={"long_reach_counts_diagonals": True}).refusal("hero attack foe")
