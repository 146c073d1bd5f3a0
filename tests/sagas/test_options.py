"""Each option changes the rule that it names."""

from functools import partial

import pytest

from tests.sagas.arena import (
    CLUB,
    KEEP,
    KEY,
    KNIFE,
    LAMP,
    ROUND,
    bonus,
    duel,
    equipped,
    friend,
    held,
    other,
    target_number,
)
from tests.srd.sums import rolls, sums
from tests.support import Arena, in_20
from tussle import BadInput
from tussle.rulesets.sagas.options import SagasOptions


def reading(question):
    return lambda arena, commands: question(arena.after(commands))


def second_bonus(arena, commands):
    return sums(arena, commands, 1)[0]


def damage_dice(arena, commands):
    return rolls(arena, commands)[1]["dice"]


def state_of(who, field):
    return reading(lambda position: getattr(getattr(position, who), field))


of_hero, of_foe = partial(state_of, "hero"), partial(state_of, "foe")
ground = reading(lambda position: sorted(position.ground))

ALERT, PRONE = {"reactions": {}}, {"conditions": ["prone"]}
WHIP = {"id": "whip", "hands": 1, "range": 3, "tags": ["whip"]}
armed = duel(hero={"items": [KNIFE]}, foe={"items": [CLUB, LAMP]})
pair = duel(guard=other(5, 4))
helped = duel(pal=friend(5, 4, initiative=30))
pit = held(map={"hazards": [[1, 4]]})
weary = duel(foe={"threshold": 10, "track": 2})
fastened = duel(foe={"items": [KEY | {"carried": "fastened"}]})

# An option and a value for it; a situation; what to measure; and the measure by default and with that value.
CASES = [
    ("heading_abilities", False, duel, "hero dirty-trick foe", bonus, 3 + 1, 3 + 2),
    ("heading_abilities", False, duel(hero={"dex": 18}), "hero trip foe", bonus, 3 + 4, 3 + 2),
    ("heading_abilities", False, duel(hero={"size": "tiny"}), "hero grab foe", bonus, 3 + 1 - 3, 3 + 1 - 3),
    ("ties_always_succeed", True, duel, "hero trip foe", Arena.success, in_20(10), in_20(11)),
    ("ties_always_succeed", True, held, f"{KEEP}; hero submission-hold", Arena.success, in_20(15), in_20(16)),
    ("pinned_is_immobilized", True, held, f"{KEEP}; hero pin dice=3; hero tie-up", Arena.success, in_20(13), 1),
    ("counterattacks", False, duel(foe=ALERT), "hero grab foe dice=2,15,2", of_hero("damage"), 3, 0),
    ("counterattack_when_freed", False, held(foe=ALERT), "hero maintain dice=2,15,2", of_hero("damage"), 3, 0),
    *(
        ("failed_follow_up_ends_hold", True, held, f"{KEEP}; hero {action} dice=1", of_hero("holds"), ["foe"], [])
        for action in ("choke-hold", "drag", "pin", "slam", "submission-hold", "tie-up")
    ),
    ("slam_steps_unarmed_die", True, held, f"{KEEP}; hero slam dice=15", damage_dice, "1d4+2d8", "1d6+2d8"),
    ("chained_shove_hurts", False, pair, "hero shove foe dice=10,15,1,3", state_of("guard", "damage"), 3, 0),
    ("choking_steps", 3, duel, "hero choke foe dice=10; next", of_foe("track"), 1, 3),
    ("choking_steps", 0, duel, "hero choke foe dice=10; next", of_foe("track"), 1, 0),
    ("track_lowers_threshold", True, weary, "hero attack foe totals=20,8", of_foe("track"), 2, 3),
    ("diagonal_cost", 1, duel(foe={"at": [6, 7]}), "hero tackle foe charge=true dice=8,1", of_foe("damage"), 8, 6),
    ("prone_modifier", 2, duel(hero=PRONE), "hero grab foe", bonus, 5 - 5, 5 - 2),
    ("prone_modifier", 2, duel(foe=PRONE), "hero grab foe", bonus, 5 + 5, 5 + 2),
    ("stunned_bonus", 4, duel(foe={"conditions": ["stunned"]}), "hero grab foe", bonus, 5 + 10, 5 + 4),
    ("unarmed_bonus", 1, duel, "hero choke foe", bonus, 5 + 5, 5 + 1),
    ("margin_step", 3, duel, "hero shove foe dice=16,1", of_foe("x"), 5 + 6 // 5, 5 + 6 // 3),
    ("margin_step", 3, held, "hero maintain dice=11; hero throw", of_foe("x"), 4 + 6 // 5, 4 + 6 // 3),
    ("margin_step", 3, held, f"{KEEP}; hero slam dice=13", damage_dice, "1d4+2d6", "1d4+2d8"),
    ("margin_step", 3, duel, f"hero dirty-trick foe dice=14; {ROUND}", of_foe("conditions"), [], ["blinded"]),
    ("hold_bonus", 2, held, "hero maintain", bonus, 5 + 5, 5 + 2),
    ("full_hands_penalty", 1, armed, "hero grab foe", bonus, 5 - 5, 5 - 1),
    ("crush_margin", 7, held, "hero maintain dice=12; hero crush dice=3", of_foe("damage"), 3, 6),
    ("crush_margin", 0, held, f"{KEEP}; hero crush dice=3", of_foe("damage"), 3, 6),
    ("choke_hold_defense", 1, held, f"{KEEP}; hero choke-hold dice=9; next; foe escape", target_number, 21, 17),
    ("drag_margin", 2, held, f"{KEEP}; hero drag to=13,4 dice=7", of_hero("x"), 3 + 3, 3 + 6),
    ("hazard_escape_bonus", 1, pit, f"{KEEP}; hero drag to=2,4 place=1,4 dice=5", second_bonus, 3 + 4, 3 + 1),
    ("slam_penalty", 1, held, f"{KEEP}; hero slam", bonus, 10 - 5, 10 - 1),
    ("submission_penalty", 4, held, f"{KEEP}; hero submission-hold dice=6; {ROUND}; hero maintain", bonus, 8, 6),
    ("tie_up_penalty", 1, held, f"{KEEP}; hero tie-up", bonus, 10 - 5, 10 - 1),
    ("disarm_margin", 3, armed, "hero disarm foe dice=13", ground, ["club"], ["club", "lamp"]),
    ("disarm_backfire", 3, armed, "hero disarm foe dice=7", ground, [], ["knife"]),
    ("overrun_margin", 2, duel, "hero overrun foe dice=12,1,1", of_foe("conditions"), [], ["prone"]),
    ("chain_penalty", 1, pair, "hero shove foe dice=10", second_bonus, 5 - 5, 5 - 1),
    ("fastened_bonus", 2, fastened, "hero steal foe", target_number, 15 + 5, 15 + 2),
    ("whip_penalty", 1, equipped(hero={"items": [WHIP]}), "hero steal foe with=whip", bonus, 4 - 5, 4 - 1),
    ("trip_backfire", 3, duel, "hero trip foe dice=7", of_hero("conditions"), [], ["prone"]),
    ("charge_bonus", 4, duel(foe={"at": [7, 4]}), "hero shove foe charge=true", bonus, 5 + 2, 5 + 4),
    ("aid_bonus", 3, helped, "pal aid hero dice=7; next; hero grab foe", bonus, 5 + 2, 5 + 3),
    ("aid_bonus", 3, helped, f"pal aid hero for=defense dice=7; {ROUND}; foe attack hero", target_number, 13, 14),
    ("extra_leg_bonus", 1, duel(foe={"legs": 4}), "hero trip foe", target_number, 15 + 4, 15 + 2),
]


@pytest.mark.parametrize(
    ("option", "value", "arena", "commands", "measure", "by_default", "when_set"),
    CASES,
    ids=[case[0] for case in CASES],
)
def test_an_option_changes_its_rule(option, value, arena, commands, measure, by_default, when_set):
    assert measure(arena, commands) == by_default
    assert measure(arena(options={option: value}), commands) == when_set


def test_crawl_speed_is_how_far_the_prone_can_move():
    assert duel(hero=PRONE, options={"crawl_speed": 2}).after("hero move to=1,4").hero.x == 1
    assert "speed of 0" in duel(hero=PRONE, options={"crawl_speed": 0}).refusal("hero move to=2,4")


def test_every_option_is_tested_here():
    with_terrain = {"cover_bonus", "moving_provokes"}  # in test_terrain.py
    elsewhere = {"overrun_uses_movement", "grapple_hampers_maneuvers"}  # in test_budget.py and test_combinations.py
    assert {case[0] for case in CASES} | {"crawl_speed"} | with_terrain | elsewhere == set(SagasOptions.model_fields)


@pytest.mark.parametrize(
    "options", [{"margin_step": 0}, {"diagonal_cost": 3}, {"choking_steps": -1}, {"hold_bonsu": 1}]
)
def test_an_impossible_option_is_an_error(options):
    with pytest.raises(BadInput, match=next(iter(options))):
        duel(options=options).fight()
