"""The condition track, and hurt limbs."""

from fractions import Fraction

import pytest

from tests.sagas.arena import CLUB, KEEP, PIKE, ROUND, bonus, caught, duel, equipped, held, target_number
from tests.srd.sums import rolls
from tests.support import in_20
from tussle import BadInput

STAGES = ["injured", "fractured", "broken", "shattered", "mangled", "severed"]
WRENCH = f"{KEEP}; hero submission-hold limb=left-leg dice=19"


def has_disadvantage(arena, commands):
    return len(rolls(arena, commands)[0]["faces"]) == 2


def test_each_step_takes_2_from_attacks_maneuvers_and_skills():
    assert bonus(duel(hero={"track": 3}), "hero attack foe") == 5 - 6
    assert bonus(duel(hero={"track": 3}), "hero grab foe") == 5 - 6
    assert bonus(caught(hero={"track": 3}), "hero escape with=acrobatics") == 1 - 6


def test_each_step_takes_1_from_each_defence_and_from_cmd_once():
    assert target_number(duel(foe={"track": 3}), "hero attack foe") == 12 - 3
    assert target_number(duel(foe={"track": 3}), "hero grab foe") == 15 - 3
    assert target_number(held(foe={"track": 3}), f"{KEEP}; hero drag haul=true") == 10 - 3


def test_each_step_takes_1_from_an_ability_check():
    assert bonus(held(hero={"track": 3}), "hero maintain dice=19; hero drag haul=true") == 2 - 3


def test_from_step_5_a_d20_is_the_lower_of_two():
    assert duel(hero={"track": 4, "bab": 3 + 8}).success("hero grab foe") == in_20(11)
    assert duel(hero={"track": 5, "bab": 3 + 10}).success("hero grab foe") == in_20(11) ** 2
    assert has_disadvantage(caught(hero={"track": 5}), "hero escape with=acrobatics")


def test_with_disadvantage_a_natural_20_takes_both_dice():
    assert duel(hero={"track": 5}, foe={"bab": 30}).success("hero grab foe") == Fraction(1, 400)


def test_two_causes_of_disadvantage_are_still_two_dice():
    assert has_disadvantage(caught(hero={"track": 5}), "hero attack foe")


@pytest.mark.parametrize(("track", "out"), [(9, False), (10, True)])
def test_step_11_is_unconscious(track, out):
    foe = duel(foe={"track": track, "threshold": 1}).after("hero attack foe dice=19,1").foe
    assert ("unconscious" in foe, "down" in foe) == (out, out)


def test_a_full_round_action_regains_a_step():
    hero = duel(hero={"track": 2}).after("hero recover").hero
    assert (hero.track, hero.actions) == (1, [])
    assert "full-round" in duel(hero={"track": 2}).refusal("hero move to=2,4; hero recover")
    assert "top" in duel.refusal("hero recover")


@pytest.mark.parametrize("steps", range(1, 7))
def test_reaching_each_stage_of_a_limb_costs_one_more_step_than_the_last(steps):
    limbs = {"left-leg": STAGES[steps - 2]} if steps > 1 else {}
    foe = held(foe={"threshold": 10, "limbs": limbs}).after(WRENCH).foe
    assert (foe.limbs, foe.track) == ({"left-leg": STAGES[steps - 1]}, steps)


def test_limbs_are_hurt_one_by_one_and_the_track_ends_at_11():
    foe = held(foe={"threshold": 10, "track": 10, "limbs": {"left-leg": "injured", "left-arm": "injured"}})
    after = foe.after(WRENCH).foe
    assert (after.limbs, after.track) == ({"left-leg": "fractured", "left-arm": "injured"}, 11)


@pytest.mark.parametrize(
    ("stage", "penalty", "disadvantage", "steps"),
    [("injured", 5, False, 0), ("fractured", 5, True, 0), ("broken", 5, True, 1), ("shattered", 10, True, 1)],
)
def test_a_hurt_limb_hinders_the_checks_that_use_it(stage, penalty, disadvantage, steps):
    arena = duel(hero={"limbs": {"left-arm": stage}})
    assert bonus(arena, "hero grab foe") == 5 - penalty
    assert has_disadvantage(arena, "hero grab foe") == disadvantage
    assert arena.spread("hero grab foe", lambda p: p.hero.track) == {steps: 1}


@pytest.mark.parametrize("stage", ["mangled", "severed"])
def test_checks_with_a_ruined_limb_fail_without_backfiring(stage):
    arena = duel(hero={"limbs": {"left-leg": stage}, "bab": 50})
    assert arena.success("hero trip foe") == 0
    assert "prone" not in arena.after("hero trip foe").hero


@pytest.mark.parametrize(("stage", "penalty"), list(zip(STAGES, (0, 0, 0, 10, 15, 20), strict=True)))
def test_from_shattered_on_a_limb_hinders_all_checks(stage, penalty):
    arena = duel(hero={"limbs": {"left-leg": stage}})
    assert bonus(arena, "hero grab foe") == 5 - penalty
    assert has_disadvantage(arena, "hero grab foe") == bool(penalty)
    assert arena.spread("hero grab foe", lambda p: p.hero.track) == {0: 1}


@pytest.mark.parametrize(
    ("action", "items", "limbs"),
    [
        ("attack", [CLUB], []),
        ("choke", [], []),
        ("sunder", [CLUB], []),
        ("grab", [], ["left-arm"]),
        *((action, [PIKE], ["left-arm"]) for action in ("attack", "disarm", "sunder")),
        *((action, [], ["left-leg"]) for action in ("trip", "overrun", "tackle")),
    ],
)
def test_a_check_feels_only_the_limbs_that_it_needs(action, items, limbs):
    arena, command = equipped(hero={"items": items}), f"hero {action} foe"
    for limb in ("left-arm", "left-leg"):
        assert bonus(arena(hero={"limbs": {limb: "injured"}}), command) == bonus(arena, command) - 5 * (limb in limbs)


def test_a_one_armed_attack_uses_the_better_arm_and_only_the_worst_limb_counts():
    arena = duel(hero={"limbs": {"left-arm": "broken", "right-arm": "injured"}})
    assert (bonus(arena, "hero attack foe"), has_disadvantage(arena, "hero attack foe")) == (5 - 5, False)
    assert (bonus(arena, "hero grab foe"), has_disadvantage(arena, "hero grab foe")) == (5 - 5, True)


def test_acrobatics_uses_the_legs():
    assert bonus(caught(hero={"limbs": {"right-leg": "injured"}}), "hero escape with=acrobatics") == 1 - 5


def test_a_limb_stays_hurt_after_the_hold():
    after = held(foe={"threshold": 10}).after(f"{WRENCH}; hero release; {ROUND}")
    assert after.foe.limbs == {"left-leg": "injured"}


def test_further_limbs_are_numbered_and_a_grapple_uses_the_two_best_arms():
    assert bonus(duel(hero={"hands": 3, "limbs": {"arm-3": "injured"}}), "hero grab foe") == 5
    with pytest.raises(BadInput, match="arm-4"):
        duel(hero={"hands": 3, "limbs": {"arm-4": "injured"}}).fight()


def test_a_check_that_a_mangled_limb_fails_costs_no_step():
    assert duel(hero={"limbs": {"left-arm": "mangled"}}).after("hero grab foe").hero.track == 0
