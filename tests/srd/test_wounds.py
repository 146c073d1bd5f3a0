"""What of a blow gets through, and what heals. The hero's sword hits on a 15, for 5."""

from fractions import Fraction

import pytest

from tests.srd.arena import BOW, SWORD

HIT = "hero attack foe dice=15"
ROUND = "next; next"


def armed(game, **sword):
    return game(hero={"items": [SWORD | sword]})


@pytest.mark.parametrize(
    ("passed_by", "sword", "damage"),
    [
        ("magic", {}, 5 - 4),
        ("magic", {"enhancement": 1}, 6),
        ("-", {"enhancement": 1}, 6 - 4),
        ("good or silver", {"tags": ["silver"]}, 5),
        ("magic and silver", {"tags": ["silver"]}, 5 - 4),
        ("magic and silver", {"tags": ["silver"], "enhancement": 1}, 6),
        ("cold iron", {"tags": ["cold-iron"]}, 5),
        ("-", {"damage_type": "fire"}, 5),
        ("-", {"plus": [{"damage": "7", "damage_type": "fire"}]}, 5 - 4 + 7),
    ],
)
def test_what_passes_damage_reduction(game, passed_by, sword, damage):
    assert armed(game, **sword)(foe={"dr": 4, "dr_passed_by": passed_by}).after(HIT).foe.damage == damage


def test_the_best_reduction_that_applies_counts(game):
    twice = armed(game, tags=["silver"])(foe={"dr": 4, "dr_passed_by": "silver", "more_dr": [{"dr": 2}]})
    assert twice.after(HIT).foe.damage == 5 - 2


def test_a_critical_does_not_multiply_extra_dice(game):
    flaming = armed(game, plus=[{"damage": "7", "damage_type": "fire"}])
    assert flaming.after("hero attack foe dice=20,15").foe.damage == 2 * 5 + 7


@pytest.mark.parametrize(
    ("defence", "fire"), [({"resist": {"fire": 5}}, 2), ({"immune_to": "fire"}, 0), ({"vulnerable_to": "fire"}, 10)]
)
def test_energy(game, defence, fire):
    flaming = armed(game, plus=[{"damage": "7", "damage_type": "fire"}])
    assert flaming(foe=defence).after(HIT).foe.damage == 5 + fire
    assert game(foe=defence).after("hero effect foe damage=7 damage-type=fire").foe.damage == fire


def test_temporary_hit_points_go_first(game):
    foe = game(foe={"temp_hp": 3}).after(HIT).foe
    assert (foe.temp_hp, foe.damage) == (0, 2)


def test_fast_healing_comes_first_and_stops_the_bleeding(game):
    assert game(foe={"fast_healing": 2}).after(f"{HIT}; next").foe.damage == 3
    foe = game(foe={"hp": 1, "fast_healing": 2}).after(f"{HIT}; next").foe
    assert (foe.hp, "dying" in foe) == (-2, False)


def test_in_pathfinder_what_regenerates_dies_only_while_that_is_stopped(game):
    troll = game(ruleset="pf1", foe={"hp": 10, "regeneration": 5, "regeneration_stopped_by": "acid or fire"})
    blow = "hero effect foe damage=40"
    assert ("dead" in (foe := troll.after(f"{blow}; next").foe), foe.hp) == (False, -25)
    assert "dead" in troll.after(f"{blow} damage-type=fire").foe
    assert troll.after("hero effect foe damage=6 damage-type=acid; next").foe.damage == 6
    assert troll.after(f"hero effect foe damage=6 damage-type=acid; next; {ROUND}").foe.damage == 1


def test_in_3_5_regeneration_makes_damage_nonlethal(game):
    troll = game(ruleset="d35", foe={"regeneration": 3, "regeneration_stopped_by": "fire"})
    assert ((foe := troll.after(f"{HIT}; next").foe).damage, foe.nonlethal) == (0, 2)
    assert troll.after("hero effect foe damage=6 damage-type=fire; next").foe.damage == 6


def test_only_magic_harms_the_incorporeal(game):
    ghost = {"incorporeal": True}
    assert game(foe=ghost).after(HIT).foe.damage == 0
    assert armed(game, enhancement=1)(foe=ghost).mean(HIT, lambda after: after.foe.damage) == Fraction(6, 2)
    assert armed(game, enhancement=1, tags=["ghost-touch"])(foe=ghost).after(HIT).foe.damage == 6


@pytest.mark.parametrize("body", ["incorporeal", "swarm"])
@pytest.mark.parametrize("maneuver", ["grapple", "trip", "bull-rush"])
def test_nobody_lays_hands_on_ghosts_or_swarms(game, body, maneuver):
    assert "immune" in game(foe={body: True}).refusal(f"hero {maneuver} foe")


def test_weapons_against_a_swarm(game):
    blade = armed(game, tags=["slashing"])
    assert blade(foe={"swarm": True, "size": "tiny", "ac": 10}).after(HIT).foe.damage == 2
    assert blade(foe={"swarm": True, "size": "fine", "ac": 10}).after(HIT).foe.damage == 0


def test_a_swarm_hurts_whoever_it_covers_as_its_turn_ends(game):
    bites = {"id": "swarm", "damage_total": "3", "tags": ["natural", "swarm"]}
    rats = game(hero={"swarm": True, "size": "tiny", "reach": 0, "at": [1, 4], "items": [bites]})
    assert (rats.after("next").foe.damage, rats.after("hero move to=3,4; next").foe.damage) == (0, 3)


@pytest.mark.parametrize(
    ("tags", "strength", "damage"),
    [(["bow"], 14, 4), (["bow"], 6, 2), (["bow", "composite"], 14, 6), (["sling"], 14, 6), (["crossbow"], 6, 4)],
)
def test_strength_on_bows_and_slings(game, tags, strength, damage):
    archer = game(hero={"str": strength, "items": [BOW | {"id": "weapon", "tags": tags}]}, foe={"at": [6, 4]})
    assert archer.after(HIT).foe.damage == damage
