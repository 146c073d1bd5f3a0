"""Stances, buffs and the smaller rules that the two games share."""

import pytest

from tests.srd.arena import BOW, KNIFE, SWORD, alert, friend, other
from tests.srd.sums import rolls, sums

HIT = "hero attack foe dice=15"
ROUND = "next; next"


def test_power_attack_in_pathfinder(game):
    strong = game(ruleset="pf1", hero={"feats": ["Power Attack"]})
    assert sums(strong, "hero attack foe power-attack=true")[0] == 7 - 2
    assert strong.after(f"{HIT} power-attack=true").foe.damage == 5 + 4
    assert strong(hero={"items": [SWORD | {"hands": 2}]}).after(f"{HIT} power-attack=true").foe.damage == 6 + 6
    assert sums(strong, "hero trip foe power-attack=true")[0] == 7 - 2


def test_power_attack_in_3_5(game):
    strong = game(ruleset="d35", hero={"feats": ["Power Attack"]})
    assert strong.after(f"{HIT} power-attack=4").foe.damage == 5 + 4
    assert strong(hero={"items": [KNIFE]}).after(f"{HIT} power-attack=4").foe.damage == 3
    assert "at most 5" in strong.refusal("hero attack foe power-attack=6")


def test_a_stance_needs_its_feat(game):
    assert "Power Attack" in game.refusal("hero attack foe power-attack=true")


def test_combat_expertise_lasts_until_the_next_turn(game):
    wary, stance = game(hero={"feats": ["Combat Expertise"]}), "hero attack foe combat-expertise=true dice=1"
    assert sums(wary, f"{stance}; next; foe attack hero")[1] == 11 + 2
    assert sums(wary, f"{stance}; {ROUND}; next; foe attack hero")[1] == 11


def test_lunge(game):
    far = game(hero={"feats": ["Lunge"]}, foe={"at": [5, 4], "reach": 2})
    assert far.after(f"{HIT} lunge=true").foe.damage == 5
    assert sums(far, f"{HIT} lunge=true; next; foe attack hero")[1] == 11 - 2


def test_mobility_counts_only_against_an_attack_that_moving_provokes(game):
    nimble = alert(ruleset=game.settings["ruleset"], hero={"feats": ["Mobility"]})
    assert sums(nimble, "hero move to=0,4")[1] == 11 + 4
    assert sums(nimble, "next; foe attack hero")[1] == 11


def test_stand_still_ends_a_move(game):
    guard = game(foe={"feats": ["Stand Still"], "reactions": {"counter": "stand-still"}})
    dice = "19,1" if game.settings["ruleset"] == "d35" else "19"
    after = guard.after(f"hero move to=0,4 dice={dice}")
    assert (after.hero.at, after.hero.damage) == ((3, 4), 0)
    assert guard.after("hero move to=0,4 dice=1").hero.at == (0, 4)


@pytest.mark.parametrize(
    ("condition", "attack", "damage"), [("raging", 9, 7), ("fatigued", 6, 4), ("enlarged", 7, 6), ("reduced", 7, 4)]
)
def test_buffs_reach_attack_and_damage(game, condition, attack, damage):
    buffed = f"set hero gain={condition}; {HIT}"
    assert (sums(game, buffed)[0], game.after(buffed).foe.damage) == (attack, damage)


def test_the_enlarged_take_more_room_and_roll_larger_dice(game):
    grown = game(hero={"items": [SWORD | {"damage": "1d8"}]}, foe={"at": [6, 4]})
    assert grown.after("set hero gain=enlarged; hero attack foe dice=15,6,6").foe.damage == 12 + 3


def test_grease_and_freedom_of_movement(game):
    free = "set foe gain=freedom-of-movement"
    assert "immune" in game.refusal(f"{free}; hero grapple foe")
    assert game(foe={"holds": ["hero"]}).after("set hero gain=freedom-of-movement; hero escape").foe.holds == []
    assert game.success("set foe gain=greased; hero grapple foe") < game.success("hero grapple foe")


@pytest.mark.parametrize(("ruleset", "dc"), [("pf1", 10 + 3 + 2), ("d35", 20 + 2)])
def test_casting_in_a_grapple_asks_for_concentration(game, ruleset, dc):
    held = game(ruleset=ruleset, hero={"concentration": 6}, foe={"holds": ["hero"]})
    spell = "hero effect foe damage=9 spell-level=2"
    assert sums(held, spell) == (6, dc)
    assert (held.after(f"{spell} dice=1").foe.damage, held.after(f"{spell} dice=20").foe.damage) == (0, 9)


def test_the_stunned_drop_what_they_hold_unless_they_start_so(game):
    assert list(game.after("set foe gain=stunned").ground) == ["club"]
    assert game(foe={"conditions": ["stunned"]}).after("next").foe.in_hand == ["club"]


def test_the_paralyzed_have_no_strength(game):
    assert sums(game(ruleset="d35"), "set foe gain=paralyzed; hero bull-rush foe dice=10,10", index=1)[0] == -5


def test_the_helpless_block_neither_a_move_nor_a_charge(game):
    body = other(5, 4, conditions=["unconscious"])
    past = game(foe={"at": [7, 4]}, body=body)
    assert past.after("hero attack foe charge=true dice=15").hero.at == (6, 4)


def test_no_bull_rush_after_a_five_foot_step_in_3_5(game):
    assert "five-foot step" in game(ruleset="d35").refusal("hero step to=3,5; hero bull-rush foe")


def test_shooting_at_a_much_larger_foe_in_melee(game):
    def attack(size):
        archer = game(ruleset="pf1", hero={"items": [BOW], "at": [1, 4]}, foe={"size": size}, pal=friend(4, 3))
        return sums(archer, "hero attack foe")[0]

    assert [attack(size) for size in ("large", "huge", "gargantuan")] == [6 - 4, 6 - 2, 6]


def test_being_staggered_counts_in_the_same_turn(game):
    assert game.refusal("hero move to=3,5; set hero gain=staggered; hero attack foe")


def test_a_weapon_is_drawn_during_a_move(game):
    sheathed = game(hero={"items": [SWORD | {"hands": 0}]})
    assert sheathed.after(f"hero move to=3,5 draw=sword; {HIT}").foe.damage == 5
    assert "base attack" in sheathed(hero={"bab": 0}).refusal("hero move to=3,5 draw=sword")


def test_starting_flat_footed_is_an_option(game):
    surprised = game(options={"start_flat_footed": True})
    assert sums(surprised, "hero attack foe")[1] == 13
    assert sums(surprised, f"{ROUND}; hero attack foe")[1] == 15


def test_the_game_master_hands_over_an_item(game):
    assert game.after("set hero give=rope").hero.items["rope"]
    given = "set hero give=flail; hero drop item=sword; hero attack foe dice=15,8"
    assert game.after(given).foe.damage == 8 + 2
    assert rolls(game, given)[0]["label"] == "flail attack"


def test_a_rage_lends_two_hit_points_for_each_hit_die(game):
    barbarian = game(foe={"hit_dice": 6})
    assert barbarian.after("set foe gain=raging").foe.damage == -12
    assert barbarian.after(f"set foe gain=raging; {HIT}; {ROUND}").foe.damage == 5 - 12
    assert barbarian.after(f"set foe gain=raging; {HIT}; set foe lose=raging").foe.damage == 5


def test_healing_reaches_the_hit_points_of_a_rage(game):
    healed = f"set foe gain=raging; {HIT}; next; foe effect foe heal=20"
    assert game(foe={"hit_dice": 6}).after(healed).foe.damage == -12


def test_a_rage_that_runs_out_can_leave_one_dying(game):
    rage = "hero effect foe condition=raging rounds=1; set foe hp=7"
    assert "dying" in game(foe={"hit_dice": 6}).after(f"{rage}; {ROUND}").foe.conditions


def test_a_rage_gives_no_hit_points_without_constitution(game):
    assert game(foe={"con": "none"}).after("set foe gain=raging").foe.damage == 0


@pytest.mark.parametrize(
    ("lead", "second", "bonus"),
    [
        (SWORD, {"hands": 1}, 7),  # an off-hand weapon, though it has full Strength
        (SWORD, {"tags": ["natural"]}, 7),
        ({"id": "sword", "damage": "3", "tags": ["natural"]}, {"tags": ["natural"], "strength": "one-and-a-half"}, 5),
    ],
)
def test_power_attack_is_halved_for_the_lesser_attacks_of_a_routine(game, lead, second, bonus):
    routine = {"attacks": [{"item": "sword", "bonuses": [7]}, {"item": "other", "bonuses": [bonus]}]}
    items = [lead, {"id": "other", "damage_total": "3", **second}]
    hero = game(ruleset="pf1", hero={"feats": ["Power Attack"], "items": items, "routines": [routine]})
    assert hero.after("hero full-attack foe power-attack=true dice=15,15").foe.damage == (5 + 4) + (3 + 2)


def test_a_printed_unarmed_strike_follows_the_rules_of_bare_hands(game):
    punch = {"id": "punch", "damage_total": "3", "tags": ["natural", "unarmed"]}
    assert sums(game(hero={"items": [punch]}), "hero attack foe nonlethal=true")[0] == 7
    untrained = alert(
        ruleset=game.settings["ruleset"], hero={"items": [punch | {"tags": [*punch["tags"], "nonlethal"]}]}
    )
    assert untrained.after("hero attack foe dice=19,1").hero.damage == 4


def test_combat_expertise_does_not_go_with_a_shot(game):
    archer = game(hero={"feats": ["Combat Expertise"], "items": [BOW]}, foe={"at": [7, 4]})
    assert "only with a melee attack" in archer.refusal("hero attack foe combat-expertise=true")


def test_in_3_5_power_attack_comes_before_any_attack(game):
    veteran = game(ruleset="d35", hero={"feats": ["Power Attack"], "bab": 6})
    assert "before any attack" in veteran.refusal(f"{HIT}; hero attack foe power-attack=2")
