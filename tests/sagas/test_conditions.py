"""What each condition does."""

import pytest

from tests.sagas.arena import ADVANCED, KEEP, PISTOL, bonus, caught, duel, equipped, friend, held, target_number
from tests.srd.sums import sums
from tests.support import in_20


def suffering(*conditions, **sheet):
    return {"conditions": list(conditions), **sheet}


@pytest.mark.parametrize(
    ("condition", "penalty"),
    {"dazzled": 1, "deafened": 0, "entangled": 2, "shaken": 2, "sickened": 2, "prone": 5, "flat-footed": 0}.items(),
)
@pytest.mark.parametrize("action", ["attack", "grab"])
def test_a_penalty_to_attacks_applies_to_maneuvers_too(action, condition, penalty):
    assert bonus(duel(hero=suffering(condition)), f"hero {action} foe") == 5 - penalty


@pytest.mark.parametrize(
    ("condition", "defense", "cmd"),
    [
        ("flat-footed", 12 - 2, 15 - 2),
        ("pinned", 12 - 2, 15 - 2),
        ("blinded", 12 - 2 - 2, 15 - 2),
        ("stunned", 12 - 2 - 2, 15 - 2),
        ("entangled", 12 - 2, 15 - 2),
        ("helpless", 10 - 5 - 4, 13 - 5),
        ("bound", 10 - 5 - 4, 13 - 5),
        ("grappled", 12, 15),
        ("prone", 12, 15),
    ],
)
def test_a_penalty_to_defence_reaches_cmd_only_through_dexterity(condition, defense, cmd):
    arena = duel(foe=suffering(condition))
    assert (target_number(arena, "hero attack foe"), target_number(arena, "hero choke foe")) == (defense, cmd)


def test_a_helpless_creatures_further_4_is_only_in_melee():
    assert target_number(duel(hero={"items": [PISTOL]}, foe=suffering("helpless")), "hero attack foe") == 10 - 5


@pytest.mark.parametrize("action", ["attack", "grab"])
def test_a_prone_target_gives_5_in_melee(action):
    assert bonus(duel(foe=suffering("prone")), f"hero {action} foe") == 5 + 5


@pytest.mark.parametrize("who", ["hero", "foe"])
def test_prone_does_not_affect_a_shot(who):
    assert sums(duel(hero={"items": [PISTOL]})(**{who: suffering("prone")}), "hero attack foe") == (4, 12)


def test_entangled_lowers_rolls_that_use_dexterity_twice_over():
    arena = duel(hero=suffering("entangled", items=[PISTOL]))
    assert bonus(arena, "hero dirty-trick foe") == bonus(arena, "hero attack foe") == 3 + (1 - 2) - 2


def test_sickened_takes_2_from_damage():
    assert duel(hero=suffering("sickened")).after("hero attack foe dice=19,4").foe.damage == 4 + 3 - 2


@pytest.mark.parametrize(
    ("condition", "acrobatics", "perception"),
    [("blinded", 4, 4), ("dazzled", 0, 1), ("deafened", 0, 4), ("entangled", 2, 0), ("shaken", 2, 2)],
)
def test_conditions_lower_skills(condition, acrobatics, perception):
    sheet = suffering(condition, skills={"acrobatics": 6, "perception": 6})
    assert bonus(caught(hero=sheet), "hero escape with=acrobatics") == 6 - acrobatics
    assert sums(equipped(foe=sheet), "hero steal foe stealth=true dice=19", 2)[0] == 6 - perception


@pytest.mark.parametrize("condition", ["shaken", "sickened"])
def test_fear_and_sickness_lower_ability_checks(condition):
    assert bonus(held(hero=suffering(condition)), "hero maintain dice=19; hero drag haul=true") == 2 - 2


@pytest.mark.parametrize(("action", "faces"), [("attack", 14), ("grab", 11)])
def test_a_blinded_attacker_misses_half_the_time(action, faces):
    arena = duel(hero=suffering("blinded"))
    assert arena.success(f"hero {action} foe") == in_20(faces) / 2
    assert [arena.success(f"hero {action} foe dice=19,{d100}") for d100 in (50, 51)] == [0, 1]


def test_blindness_does_not_spoil_a_grapple():
    assert held(hero=suffering("blinded")).success("hero maintain") == in_20(16)
    assert caught(hero=suffering("blinded")).success("hero escape") == in_20(11)


@pytest.mark.parametrize("condition", ["stunned", "helpless", "bound", "unconscious", "down", "pinned"])
def test_some_conditions_prevent_acting(condition):
    assert "cannot attack" in duel(hero=suffering(condition)).refusal("hero attack foe")


def test_an_immobilized_creature_can_fight_but_not_move():
    arena = duel(hero=suffering("immobilized"))
    assert arena.success("hero attack foe") == in_20(14)
    assert "immobilized" in arena.refusal("hero move to=2,4")


def test_a_listed_flat_footed_ends_as_the_first_turn_starts_and_others_last():
    assert duel(foe=suffering("flat-footed", "shaken")).after("next").foe.conditions == ["shaken"]


def test_choking_costs_a_step_as_each_turn_starts():
    arena = duel(foe=suffering("choking"))
    assert [arena.after(";".join(["next"] * turns)).foe.track for turns in (1, 2, 3)] == [1, 1, 2]


def test_one_condition_does_not_erase_another():
    tripped = f"{KEEP}; next; ally trip foe dice=20; next"
    after = held(ally=friend(5, 4, initiative=15, feats=[ADVANCED])).after(f"{tripped}; foe escape dice=20")
    assert after.foe.conditions == ["prone"]
