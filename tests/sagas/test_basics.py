"""CMAB, CMD, and what decides a maneuver."""

import pytest

from tests.sagas.arena import KEEP, PLAIN_MANEUVERS, ROUND, bonus, caught, duel, equipped, held, nowhere, target_number
from tests.srd.sums import rolls, sums
from tests.support import in_20
from tussle import BadInput

SIZES = {"fine": -10, "diminutive": -5, "tiny": -3, "small": -1, "medium": 0}
SIZES |= {"large": 1, "huge": 3, "gargantuan": 5, "colossal": 10}


def test_cmab_is_base_attack_and_strength():
    assert bonus(duel, "hero grab foe") == 3 + 2


def test_cmd_is_ten_and_cmab_and_dexterity():
    assert target_number(duel, "next; foe grab hero") == 10 + (3 + 2) + 1


@pytest.mark.parametrize(("size", "modifier"), SIZES.items())
def test_size_counts_in_cmab_and_cmd_and_the_tiny_use_dexterity(size, modifier):
    arena = nowhere(duel)(foe={"size": size})
    cmab = 2 + (2 if size in ("fine", "diminutive", "tiny") else 1) + modifier
    assert bonus(arena, "next; foe grab hero") == cmab
    assert target_number(arena, "hero grab foe") == 10 + cmab + 2


def test_a_weak_and_nimble_tiny_creature_grabs_with_this_games_size_modifier():
    assert bonus(duel(hero={"size": "tiny", "bab": 0, "str": 3, "dex": 15}), "hero grab foe") == 2 - 3


@pytest.mark.parametrize(("dex", "cmd"), [(14, 10 + 3), (6, 10 + 3 - 2)])
def test_flat_footed_drops_a_dexterity_bonus_but_not_a_penalty(dex, cmd):
    assert target_number(duel(foe={"dex": dex, "conditions": ["flat-footed"]}), "hero grab foe") == cmd


def test_a_plain_cmab_bonus_counts_in_cmd_too():
    arena = duel(hero={"cmab_bonus": 2}, foe={"cmab_bonus": 1, "cmd_bonus": 3})
    assert sums(arena, "hero shove foe") == (5 + 2, 15 + 1 + 3)


def test_a_bonus_by_maneuver_counts_only_for_that_maneuver_and_cmab_ones_stay_out_of_cmd():
    arena = duel(hero={"cmab_bonus": {"trip": 2}}, foe={"cmab_bonus": {"trip": 7}, "cmd_bonus": {"shove": 3}})
    assert sums(arena, "hero trip foe") == (5 + 2, 15)
    assert sums(arena, "hero shove foe") == (5, 15 + 3)


@pytest.mark.parametrize("check", ["maintain", "choke-hold", "drag", "pin", "slam", "submission-hold", "tie-up"])
def test_a_bonus_to_grab_covers_every_grapple_check(check):
    commands = "hero maintain" if check == "maintain" else f"{KEEP}; hero {check}"
    attack, defense = sums(held, commands)
    skilled = held(hero={"cmab_bonus": {"grab": 3}}, foe={"cmd_bonus": {"grab": 1}})
    assert sums(skilled, commands) == (attack + 3, defense + 1)


def test_a_bonus_to_grab_covers_escapes():
    arena = caught(hero={"cmab_bonus": {"grab": 3}}, foe={"cmd_bonus": {"grab": 1}})
    assert sums(arena, "hero escape") == (5 + 3, 15 + 1)


@pytest.mark.parametrize(
    ("maneuver", "when_strong", "when_nimble"),
    [
        *((maneuver, 4, 1) for maneuver in ("choke", "grab", "overrun", "shove", "sunder", "tackle")),
        *((maneuver, 1, 4) for maneuver in ("dirty-trick", "steal")),
        *((maneuver, 4, 4) for maneuver in ("disarm", "trip")),
    ],
)
def test_a_maneuver_rolls_with_the_ability_in_its_heading(maneuver, when_strong, when_nimble):
    arena, command = equipped(options={"unarmed_bonus": 0}), f"hero {maneuver} foe"
    assert bonus(arena(hero={"str": 18, "dex": 12}), command) == 3 + when_strong
    assert bonus(arena(hero={"str": 12, "dex": 18}), command) == 3 + when_nimble


def test_a_tiny_creature_uses_dexterity_even_where_strength_is_better():
    assert bonus(duel(hero={"size": "tiny"}, foe={"size": "tiny"}), "hero trip foe") == 3 + 1 - 3


@pytest.mark.parametrize("maneuver", [maneuver for maneuver in PLAIN_MANEUVERS if maneuver != "trip"])
def test_a_tie_succeeds(maneuver):
    assert equipped.success(f"hero {maneuver} foe totals=15") == 1
    assert equipped.success(f"hero {maneuver} foe totals=14") == 0


@pytest.mark.parametrize(("bab", "faces"), [(3, 11), (-30, 1), (30, 19)])
def test_a_natural_20_always_succeeds_and_a_natural_1_always_fails(bab, faces):
    assert duel(hero={"bab": bab}).success("hero grab foe") == in_20(faces)


def test_a_called_total_can_say_what_the_die_showed():
    assert duel.success("hero grab foe totals=3 natural=20") == 1
    assert duel.success("hero grab foe totals=30 natural=1") == 0


def test_a_natural_20_has_its_real_margin_and_at_least_0():
    assert duel.after("hero shove foe dice=20,1").foe.x == 4 + 1 + 10 // 5
    assert duel(foe={"bab": 30}).after("hero shove foe dice=20,1").foe.x == 4 + 1


def test_a_natural_20_does_not_double_a_maneuvers_damage():
    assert duel.after("hero shove foe dice=20,3").foe.damage == (3 + 3) // 2


@pytest.mark.parametrize("condition", ["helpless", "immobilized", "unconscious", "bound", "down"])
def test_a_maneuver_against_the_defenseless_cannot_fail(condition):
    assert duel(foe={"conditions": [condition], "bab": 40}).success("hero grab foe") == 1


@pytest.mark.parametrize(("condition", "cmd"), [("immobilized", 15), ("helpless", 13 - 5)])
def test_an_automatic_success_has_the_margin_of_a_natural_20(condition, cmd):
    assert duel(foe={"conditions": [condition]}).after("hero shove foe dice=1").foe.x == 4 + 1 + (25 - cmd) // 5


def test_a_pinned_creature_is_not_immobilized():
    assert duel(foe={"conditions": ["pinned"]}).success("hero grab foe") == in_20(13)  # 8 + 5 against 13


def test_a_stunned_target_gives_10_and_loses_its_dexterity():
    assert sums(duel(foe={"conditions": ["stunned"]}), "hero grab foe") == (5 + 10, 13)


def test_a_penalty_to_attacks_is_named_in_a_maneuvers_sum():
    (roll,) = rolls(duel(hero={"conditions": ["shaken"]}), "hero grab foe")
    assert {part["label"]: part["value"] for part in roll["modifiers"]}["shaken"] == -2


def test_the_cmab_inside_cmd_ignores_penalties_to_attacks():
    assert target_number(duel(foe={"conditions": ["shaken", "sickened", "dazzled"]}), "hero grab foe") == 15


@pytest.mark.parametrize("maneuver", PLAIN_MANEUVERS)
def test_a_maneuver_is_a_standard_action(maneuver):
    left = ["swift"] if maneuver == "overrun" else ["move", "swift"]  # an overrun is part of a move
    assert equipped.after(f"hero {maneuver} foe dice=9").hero.actions == left


@pytest.mark.parametrize("maneuver", [one for one in PLAIN_MANEUVERS if one != "overrun"])
def test_a_maneuver_needs_its_target_in_reach(maneuver):
    apart = equipped(foe={"at": [5, 4]})
    assert "reach" in apart.refusal(f"hero {maneuver} foe")
    assert apart(hero={"reach": 2}).success(f"hero {maneuver} foe totals=16") == 1


@pytest.mark.parametrize("maneuver", PLAIN_MANEUVERS)
def test_no_maneuver_passes_a_thin_wall(maneuver):
    assert "wall" in equipped(map={"thin_walls": [[[3, 4], [4, 4]]]}).refusal(f"hero {maneuver} foe")


@pytest.mark.parametrize("maneuver", PLAIN_MANEUVERS)
def test_with_no_positions_everyone_is_in_reach_and_nobody_moves(maneuver):
    arena, command = nowhere(equipped), f"hero {maneuver} foe"
    assert arena.success(command) == equipped.success(command)
    assert arena.chance(command, lambda p: p.hero.at == p.foe.at) == 1


def test_diagonal_neighbours_are_adjacent():
    assert duel(foe={"at": [4, 5]}).success("hero grab foe") == in_20(11)


def test_a_big_creature_is_in_reach_at_any_of_its_squares():
    assert duel(foe={"size": "huge", "at": [0, 1]}).success("hero grab foe") == in_20(8)  # 13 + 5 against 18


@pytest.mark.parametrize("maneuver", ["overrun", "shove", "tackle", "trip"])
def test_moving_or_felling_a_target_needs_it_at_most_one_size_larger(maneuver):
    assert duel(foe={"size": "large"}).success(f"hero {maneuver} foe dice=12") == 1
    assert "size" in duel(foe={"size": "huge"}).refusal(f"hero {maneuver} foe")


@pytest.mark.parametrize("maneuver", PLAIN_MANEUVERS)
def test_of_the_plain_maneuvers_only_steal_and_trip_need_the_feat(maneuver):
    untrained = equipped(hero={"feats": []})
    if maneuver in ("steal", "trip"):
        assert "feat" in untrained.refusal(f"hero {maneuver} foe")
    else:
        assert untrained.success(f"hero {maneuver} foe dice=20") == 1


def test_actions_come_back_each_turn():
    assert "standard" in duel.refusal("hero trip foe dice=9; hero trip foe")
    assert duel.after(f"hero trip foe dice=9; {ROUND}").hero.actions == ["standard", "move", "swift"]


@pytest.mark.parametrize(
    ("sheet", "suggestion"),
    [
        ({"strenght": 18}, "str"),
        ({"cmab_bonus": {"tripp": 2}}, "trip"),
        ({"skills": {"stelth": 2}}, "stealth"),
        ({"limbs": {"left-arn": "injured"}}, "left-arm"),
        ({"limbs": {"left-arm": "injurd"}}, "injured"),
    ],
)
def test_a_misspelt_name_is_an_error_with_a_suggestion(sheet, suggestion):
    with pytest.raises(BadInput, match=f"'{suggestion}'"):
        duel(hero=sheet).fight()


def test_a_face_that_the_die_lacks_changes_nothing():
    fight = duel.fight()
    before = fight.state
    with pytest.raises(BadInput, match="21"):
        fight.run("hero grab foe dice=21")
    assert fight.state == before


@pytest.mark.parametrize(("sheet", "added"), [({}, 1), ({"skills": {"initiative": 7}}, 7), ({"track": 1}, 1 - 2)])
def test_initiative_is_a_dexterity_skill(sheet, added):
    opening = duel(hero={"initiative": None, **sheet}).fight().history()[0]
    (roll,) = (event for event in opening.events if event["type"] == "rolled")
    assert roll["total"] - roll["natural"] == added
