import pytest

from tests.capture.arena import CLUB, GUARD, KNIFE, NEXT_ROUND, captured, dead, fails
from tests.support import in_20

COUP = f"{NEXT_ROUND}; rogue coup-de-grace mark"
BLOW = "rogue deathblow mark"
GOLEM = {"crit_immune": True, "dr": 3}
DEADLY = {"items": [{**KNIFE, "deadly": True}]}


def test_a_captors_coup_is_a_critical_and_a_save_and_ends_the_capture(alley):
    assert alley.spread(COUP, lambda p: (dead(p), p.mark.damage, captured(p), p.rogue.damage)) == {
        (True, 12, False, 0): fails(8, 22),
        (False, 12, False, 0): 1 - fails(8, 22),
    }
    assert captured(alley(options={"coup_ends_capture": False}).after(f"{COUP} dice=20"))


def test_it_is_a_standard_action(alley):
    assert alley.after(f"{NEXT_ROUND}; rogue move to=6,2; rogue coup-de-grace mark dice=20").mark.damage == 12


def test_it_adds_sneak_attack_and_uses_the_weapon_of_the_capture(alley):
    assert alley(rogue={"sneak": 1}).after(f"{COUP} dice=5,20").mark.damage == 17
    two = alley(rogue={"items": [CLUB, KNIFE]})
    taken = "rogue capture mark with=knife dice=15,1; next; next; rogue coup-de-grace mark dice=20"
    assert (two.after(taken).mark.damage, two.after(f"{taken} with=club").mark.damage) == (12, 8)


def test_it_provokes_from_others(alley):
    coup = f"{NEXT_ROUND}; next; rogue coup-de-grace mark"
    assert alley(guard=GUARD).chance(coup, lambda p: p.rogue.damage) == in_20(11)


def test_only_a_deadly_method_hurts_one_that_is_immune_to_criticals(alley):
    after = alley(mark=GOLEM).after(COUP)
    assert (after.mark.damage, captured(after)) == (0, False)
    assert alley(mark=GOLEM, rogue=DEADLY).chance(COUP, dead) == fails(8, 22)


def test_the_hosts_coup_de_grace_is_as_it_was(alley):
    assert "not helpless" in alley.refusal("rogue coup-de-grace mark")
    asleep = alley(mark={"conditions": ["helpless"]})
    assert asleep.chance("rogue coup-de-grace mark", dead) == fails(8, 22)
    assert "full-round" in asleep.refusal("rogue move to=2,1; rogue coup-de-grace mark")


@pytest.mark.parametrize(("options", "dc"), [({}, 17), ({"deathblow_dc": 8}, 20)])
def test_a_deathblow_has_an_easier_save(alley, options, dc):
    assert alley(options=options).chance(BLOW, dead) == alley(options=options).success(BLOW) == fails(8, dc)


def test_a_deathblow_takes_the_round_and_provokes(alley):
    assert "full-round" in alley(mark={"items": []}).refusal(f"rogue move to=2,1; {BLOW}")
    assert alley.chance(BLOW, lambda p: p.rogue.damage) == in_20(11)


def test_whom_a_deathblow_can_be_dealt(alley):
    assert "not imperiled" in alley(mark={"hp_now": 41}).refusal(BLOW)
    assert "away" in alley(rogue={"reach": 2}, mark={"at": [4, 2]}).refusal(BLOW)
    assert "immune" in alley(mark=GOLEM).refusal(BLOW)
    assert alley(mark=GOLEM, rogue=DEADLY).chance(BLOW, dead) == fails(8, 17)


def test_a_coup_with_another_weapon_needs_that_in_hand(alley):
    assert "not holding" in alley(rogue={"items": [KNIFE, {**CLUB, "hands": 0}]}).refusal(f"{COUP} with=club")
