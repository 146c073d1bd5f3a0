"""A capture after a disarm, and from a pin."""

import pytest

from tests.capture.arena import CLUB, GUARD, KNIFE, MATE, caught, dead, fails

TRY = "rogue capture mark"
DISARM = "rogue disarm mark dice=20,1"


@pytest.fixture
def duel(alley):
    return alley(rogue={"feats": ["Improved Disarm"]})


def test_after_a_disarm_it_is_a_move_action(duel):
    assert duel.success(f"{DISARM}; {TRY}") == caught(8, 20, 26)
    assert "move action" in duel.refusal(f"{DISARM}; {TRY} dice=1; rogue move to=1,1")


def test_the_disarm_must_succeed(duel):
    failed = f"rogue disarm mark dice=1,20,1,20; {TRY}"
    sure_grip = duel(rogue={"bab": 9, "str": 4}, mark={"ac": 14})
    assert "standard action" in sure_grip.refusal(failed)
    assert sure_grip(options={"capture_after_failed_disarm": True}).success(failed) == caught(8, 11, 12)


def test_the_disarm_must_be_the_last_command_and_of_the_same_target(duel):
    assert "standard action" in duel.refusal(f"{DISARM}; rogue step to=2,1; {TRY}")
    other = duel(guard={**GUARD, "at": [2, 3], "hp_now": 5})
    assert "standard action" in other.refusal(f"{DISARM}; rogue capture guard")
    assert "standard action" in duel.refusal(f"{DISARM}; next; next; rogue attack mark dice=1; {TRY}")


def test_a_disarm_does_not_make_the_healthy_a_target(duel):
    assert "imperiled" in duel(mark={"hp_now": 200}).refusal(f"{DISARM}; {TRY}")


@pytest.fixture
def pin(host):
    return {"d35": "rogue pin mark dice=20,1", "pf1": "rogue maintain mark then=pin dice=20"}[host]


@pytest.fixture
def clinch(alley):
    # A fixed flat-footed AC, and a base attack of +14, leave room for every penalty.
    return alley(rogue={"holds": ["mark"], "bab": 14}, mark={"hp_now": 200, "ac": 20, "flat_footed": 20})


@pytest.fixture
def needs(host):
    """The face that hits a pinned mark at +16, less the host's penalty, before the add-on's own."""
    return {"d35": 20 - 16 + 4, "pf1": 20 - 4 - 16 + 2}[host]


def test_from_a_pin_it_is_at_5_less(clinch, pin, needs):
    assert clinch.success(f"{pin}; {TRY}") == caught(needs + 5)
    assert clinch(options={"capture_grapple_penalty": 8}).success(f"{pin}; {TRY}") == caught(needs + 8)


def test_it_takes_the_move_action_or_else_a_later_attack(clinch):
    veteran, pin = clinch(ruleset="d35"), "rogue pin mark dice=20,1"
    assert veteran.success(f"rogue pin mark dice=1,20; {pin}; {TRY}") == caught(20)
    assert "attack" in veteran(rogue={"bab": 6}).refusal(f"rogue pin mark dice=1,20; {pin}; {TRY}")


def test_the_pin_must_be_of_this_turn(clinch, needs):
    assert "must first pin" in clinch(mark={"hp_now": 40}).refusal(TRY)
    pinned = clinch(mark={"conditions": ["pinned"]})
    assert "must first pin" in pinned.refusal(TRY)
    assert pinned(options={"capture_from_old_pin": True}).success(TRY) == caught(needs + 5)


def test_the_weapon_must_suit_a_grapple(clinch, pin):
    assert "needs a weapon" in clinch(rogue={"items": []}).refusal(f"{pin}; {TRY}")
    big = clinch(rogue={"items": [{**CLUB, "hands": 2}]})
    assert "club" in big.refusal(f"{pin}; {TRY}")
    assert big(options={"any_weapon_from_pin": True}).success(f"{pin}; {TRY}") > 0


def test_somebody_outside_the_grapple_has_no_penalty(clinch, pin):
    ring, theirs = clinch(mate={**MATE, "items": [KNIFE]}), f"{pin}; next; mate capture mark"
    usual = ring(options={"capture_grapple_penalty": 0}).success(theirs)
    assert ring.success(theirs) == usual > ring(options={"capture_penalty_for_outsiders": True}).success(theirs)


def test_a_pinner_can_strike_its_captive(clinch, pin):
    assert clinch.chance(f"{pin}; {TRY} dice=19,1; next; next; rogue coup-de-grace mark", dead) == fails(8, 22)


def test_release_ends_the_grapple_too(clinch, pin):
    assert clinch.after(f"{pin}; {TRY} dice=19,1; rogue release mark").rogue.holds == []
    assert clinch.after(f"{pin}; rogue release mark").rogue.holds == []


def test_a_captive_can_be_released_from_a_grapple_that_goes_on(clinch):
    taken = f"rogue pin mark dice=20,1; {TRY} dice=19,1; next; next; rogue maintain-capture mark; next; next"
    after = clinch(ruleset="d35").after(f"{taken}; rogue release mark")
    assert ("captured" in after.mark, "grappled" in after.mark) == (False, True)


def test_no_other_success_makes_the_opening(duel):
    assert "standard action" in duel.refusal(f"rogue attack mark dice=15; {TRY}")
