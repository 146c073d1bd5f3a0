"""Each option, turned away from its default."""

from fractions import Fraction

import pytest

from tests.still_human.arena import AXE, ROUND, SHIELD, contest, duel, held, in_10, log, offer, other
from tussle import BadInput
from tussle.rulesets.still_human.options import StillHumanOptions

ATTACK, TRIP = "hero attack foe", "hero trip foe"
far = duel(foe={"at": [7, 4], "defense": 25})
shielded = duel(foe={"items": [SHIELD]})
prone = duel(hero={"conditions": ["prone"]})
axeman = duel(foe={"items": [AXE]})

CHANCES = [
    ("attack_die", 20, duel, ATTACK, Fraction(16, 20)),
    ("attack_die", "2d6", duel, f"{ATTACK} parry=50", Fraction(1, 36)),
    ("attack_ties_hit", False, duel, ATTACK, in_10(5)),
    ("top_face_hits", False, duel, f"{ATTACK} parry=50", 0),
    ("contest_die", "d20", duel, TRIP, contest(0, sides=20)),
    ("contest_die", 10, held, "next; foe break-free hero", 0),
    ("contest_ties_succeed", True, duel, TRIP, contest(1)),
    ("contest_attribute", "body", duel(hero={"body": 5, "quickness": 30}), TRIP, contest(5)),
    ("contest_attribute", "quickness", duel(hero={"body": 30, "quickness": 5}), TRIP, contest(5)),
    ("meters_per_square", 2, far, "hero charge foe", in_10(9)),
    ("diagonal_cost", 2, far(foe={"at": [6, 0]}), "hero charge foe", in_10(7)),
    ("diagonal_cost", 1, far(foe={"at": [6, 0]}), "hero charge foe", in_10(4)),
    ("shields_are_passive", False, shielded, ATTACK, in_10(6)),
    ("shields_are_passive", False, shielded, f"{ATTACK} parry=1", in_10(2)),
    ("hold_takes_a_hand", False, held(second=other(2, 3)), "hero grab second", in_10(1)),
    ("defenseless_lose_contests", False, duel(foe={"conditions": ["defenseless"]}), TRIP, contest(0)),
    ("escapes_per_turn", 2, held, "next; foe break-free dice=1,1; foe break-free", contest(-10)),
    ("shortest_charge", 1, far(foe={"at": [4, 4]}), "hero charge foe", in_10(2)),
    ("charge_cap", 2, far, "hero charge foe", in_10(3)),
    ("jump_divisor", 1, far(foe={"defense": 30}), "hero jump-attack foe", in_10(6)),
    ("jump_bonus", 3, far(foe={"at": [4, 4]}), "hero jump-attack foe", in_10(4)),
    ("size_bonus", 7, duel(foe={"size": "small"}), TRIP, contest(7)),
    ("legs_bonus", 7, duel(foe={"legs": 3}), TRIP, contest(-7)),
    ("two_handed_bonus", 7, axeman, "hero disarm foe", contest(-7)),
]

SWEEP = duel(hero={"items": [AXE]}, second=other(2, 3, defense=45))
DROPPED = "foe drop shield; foe pick-up shield"
MEANS = [
    # A total of 11 needs 11 on the d20, and the axe deals 5.
    ("quickness_die", 20, axeman, "hero grab foe dice=1", lambda p: p.hero.damage, Fraction(10, 20) * 5),
    ("meters_per_square", 2, duel, "hero push foe dice=2,1", lambda p: p.foe.x, 4),
    ("fresh_ap_to_parry", True, duel, f"{ATTACK}; next", lambda p: p.hero.ap, 50),
    ("down_at", -1, duel(foe={"hp": 3}), f"{ATTACK} dice=9,1", lambda p: "down" in p.foe, 0),
    ("prone_can_move", True, prone, "hero move to=0,4", lambda p: p.hero.x, 0),
    ("grabbed_can_move", True, held, "next; foe move to=5,4", lambda p: "grabbed" in p.foe, 0),
    ("strength_divisor", 2, duel, f"{ATTACK} dice=9,1", lambda p: p.foe.damage, 6),
    ("crush_full_strength", False, held, "hero crush foe dice=1", lambda p: p.foe.damage, 3),
    ("crushes_per_turn", 2, held, "hero crush foe; hero crush foe", lambda p: p.foe.damage, 25),
    ("momentum_bonus", 7, SWEEP, "hero sweep foe,second dice=10", lambda p: p.second.damage, in_10(3) * 11),
    ("suffocation_step", 4, held, f"hero choke foe; {ROUND};" * 8, lambda p: p.foe.damage, 4 + 8),
    ("choke_rounds", 1, held, "hero choke foe", lambda p: "unconscious" in p.foe, 1),
    ("push_divisor", 3, duel, "hero push foe dice=2,1", lambda p: p.foe.x, 6),
    ("pick_up_multiplier", 3, shielded, f"next; {DROPPED}", lambda p: p.foe.ap, 41),
    ("pick_up_multiplies_shields", False, shielded, f"next; {DROPPED}", lambda p: p.foe.ap, 47),
    ("stand_divisor", 3, prone, "hero stand", lambda p: p.hero.movement, 4),
]


@pytest.mark.parametrize(("option", "value", "arena", "commands", "chance"), CHANCES, ids=[row[0] for row in CHANCES])
def test_an_option_changes_a_chance(option, value, arena, commands, chance):
    assert arena(options={option: value}).success(commands) == chance


@pytest.mark.parametrize(
    ("option", "value", "arena", "commands", "number", "mean"), MEANS, ids=[row[0] for row in MEANS]
)
def test_an_option_changes_an_outcome(option, value, arena, commands, number, mean):
    assert arena(options={option: value}).mean(commands, number) == mean


@pytest.mark.parametrize("most", [1, 2, 4])
def test_sweep_targets(most):
    crowd = {"foe": other(3, 4), "b": other(3, 3), "c": other(3, 5), "d": other(2, 5), "e": other(1, 3)}
    ring, names = duel(hero={"items": [AXE]}, options={"sweep_targets": most}, **crowd), list(crowd)
    assert offer(ring, f"hero sweep {','.join(names[:most])}").legal
    assert f"at most {most}" in ring.refusal(f"hero sweep {','.join(names[: most + 1])}")


def test_critical_die():
    assert "on 1d12" in log(duel(options={"critical_die": 12}), f"{ATTACK} dice=10")


def test_break_free_is_an_attack():
    strict, escape, taunt = held(options={"break_free_is_an_attack": True}), "foe break-free hero", "foe taunt hero"
    assert held.success(f"next; {taunt}; {escape}") == contest(-10)
    assert "has taunted" in strict.refusal(f"next; {taunt}; {escape}")
    assert "has attacked" in strict.refusal(f"next; {escape}; {taunt}")


def test_a_die_must_have_something_to_roll():
    with pytest.raises(BadInput, match="something to roll"):
        duel(options={"attack_die": "+3"}).fight()


def test_no_option_goes_untested():
    tested = {row[0] for row in CHANCES + MEANS} | {"critical_die", "break_free_is_an_attack", "sweep_targets"}
    tested |= {"cover_bonus"}  # in test_terrain.py
    tested |= {"prone_penalty", "grabbed_penalty", "push_is_an_escape", "readying_counts_at_once"}
    tested |= {"any_parry_stops_a_critical", "sweep_needs_a_run"}  # these six in test_combinations.py
    assert tested == set(StillHumanOptions.model_fields)
