"""The attack of opportunity that a failed maneuver gives its target."""

from fractions import Fraction

import pytest

from tests.sagas.arena import (
    ADVANCED,
    CLUB,
    KEEP,
    KNIFE,
    PISTOL,
    PLAIN_MANEUVERS,
    caught,
    duel,
    equipped,
    friend,
    held,
    nowhere,
)
from tests.srd.sums import rolls, sums
from tests.support import in_20

ALERT = {"reactions": {}}
wary = duel(foe=ALERT)
FAIL = "hero grab foe dice=9,15,2"  # the foe's 15 hits, and its damage die shows 2


@pytest.mark.parametrize("maneuver", PLAIN_MANEUVERS)
def test_any_failed_maneuver_provokes_an_attack(maneuver):
    assert equipped(foe=ALERT).after(f"hero {maneuver} foe dice=4,15,2").hero.damage == 2 + 1


def test_it_is_a_plain_attack_armed_or_not():
    assert sums(wary, FAIL, 1) == (2 + 1, 11)
    assert wary.chance("hero grab foe", lambda p: p.hero.damage) == in_20(9) * in_20(13)


def test_it_can_be_a_critical_hit():
    assert wary.after("hero grab foe dice=9,20,4").hero.damage == 4 * 2 + 1


@pytest.mark.parametrize("command", ["hero trip foe dice=11", "hero attack foe dice=2", "hero move to=0,4"])
def test_nothing_but_a_failed_maneuver_provokes(command):
    assert wary.after(command).hero.damage == 0


def test_a_failed_escape_provokes_nothing():
    assert len(rolls(caught(foe=ALERT), "hero escape dice=2")) == 1


def test_the_attacker_must_be_in_the_targets_reach():
    apart = wary(hero={"reach": 2}, foe={"at": [5, 4], "items": [PISTOL]})
    assert apart.after(FAIL).hero.damage == 0
    assert apart(foe={"reach": 2, "items": []}).after(FAIL).hero.damage == 2 + 1


def test_with_no_positions_the_attacker_is_always_in_reach():
    assert nowhere(wary).after(FAIL).hero.damage == 2 + 1


@pytest.mark.parametrize("condition", ["grappled", "pinned", "flat-footed", "stunned"])
def test_a_hindered_target_makes_none(condition):
    assert wary(foe={"conditions": [condition]}).after("hero grab foe dice=1").hero.damage == 0


def test_a_creature_has_one_until_its_turn_starts():
    arena = wary(pal=friend(5, 4, initiative=15))
    both_fail = f"{FAIL}; next; pal grab foe dice=2"
    assert arena.after(both_fail).pal.damage == 0
    assert arena.after(f"{both_fail}; next; next; {FAIL}").hero.damage == 3 + 3


def test_the_default_weapon_is_the_first_held_even_a_ranged_one():
    arena = wary(foe={"items": [{**CLUB, "hands": 0}, PISTOL, KNIFE]})
    assert arena.after("hero grab foe dice=9,7,5,6").hero.damage == 5 + 6  # 7 + 2 + 2 Dexterity against 11


@pytest.mark.parametrize(("answer", "die"), [("club", "1d8"), ("unarmed", "1d4")])
def test_the_target_may_choose_its_weapon(answer, die):
    assert rolls(wary(foe={"items": [KNIFE, CLUB]}), f"{FAIL} counter={answer}")[-1]["dice"] == die


def test_declining_keeps_the_attack_for_later():
    after = wary.after(f"{FAIL} counter=no")
    assert (after.hero.damage, after.foe.opportunities) == (0, 1)


def test_a_sheet_can_decline_and_a_command_overrules_it():
    assert duel.after(FAIL).hero.damage == 0
    assert duel.after(f"{FAIL} counter=unarmed").hero.damage == 2 + 1


def test_a_table_asks_the_target_unless_its_sheet_has_answered():
    assert wary.fight().submit(FAIL).prompt.who == "foe"
    assert duel.fight().submit(FAIL).prompt is None


def test_a_failed_maintain_frees_the_target_who_may_then_strike():
    after = held(foe=ALERT).after("hero maintain dice=4,15,2")
    assert (after.hero.holds, after.hero.damage) == ([], 2 + 1)


def test_a_target_that_is_still_held_cannot_answer_a_failed_follow_up():
    assert held(foe=ALERT).after(f"{KEEP}; hero slam dice=2").hero.damage == 0


def test_a_tripper_falls_before_being_struck():
    assert sums(wary(foe={"cmd_bonus": 5}), "hero trip foe dice=5", 1) == (3 + 5, 11)


class TestAManeuverAsTheAttack:
    arena = wary(hero={"items": [CLUB], "reactions": {"counter": "no"}}, foe={"feats": ["Opportune Maneuver"]})

    def test_it_takes_a_feat(self):
        after = wary.after(f"{FAIL} counter=choke")
        assert (after.hero.conditions, after.hero.damage) == ([], 2 + 1)

    def test_the_default_is_still_a_plain_attack(self):
        assert self.arena.after(FAIL).hero.damage == 2 + 1

    def test_it_may_be_a_choke_a_disarm_or_a_sunder(self):
        assert "choking" in self.arena.after(f"{FAIL} counter=choke").hero
        assert self.arena.after(f"{FAIL} counter=disarm").foe.in_hand == ["club"]
        assert self.arena.after(f"{FAIL} counter=sunder").hero.items["club"]["hp"] == 10 - (2 + 1 - 2)

    def test_a_trip_still_takes_its_own_feat(self):
        assert "prone" not in self.arena.after(f"{FAIL} counter=trip").hero
        trained = self.arena(foe={"feats": ["Opportune Maneuver", ADVANCED]})
        assert "prone" in trained.after(f"{FAIL} counter=trip").hero

    def test_it_spends_the_attack_of_opportunity_and_no_action(self):
        foe = self.arena.after(f"{FAIL} counter=choke").foe
        assert (foe.opportunities, foe.actions) == (0, ["standard", "move", "swift"])

    def test_its_failure_provokes_in_turn(self):
        arena = self.arena(hero=ALERT)
        struck = arena.chance("hero grab foe dice=9,2 counter=choke", lambda p: p.foe.damage)
        assert struck == Fraction(14, 20)  # 7 + 5 against 12
