"""Choke Hold, Pin, Slam, Submission Hold, Throw and Tie Up."""

import pytest

from tests.sagas.arena import KEEP, KNIFE, PIKE, ROPE, ROUND, bonus, duel, friend, held, nowhere, other, target_number
from tests.srd.sums import rolls, sums
from tests.support import in_20

ROLLED = ["choke-hold", "drag", "pin", "slam", "submission-hold", "tie-up"]


@pytest.mark.parametrize("action", [*ROLLED, "throw"])
def test_each_option_needs_a_hold_that_was_maintained_in_this_turn(action):
    assert "does not hold" in duel.refusal(f"hero {action} foe")
    assert "maintain" in duel.refusal(f"hero grab foe dice=10; hero {action}")
    assert "maintain" in held.refusal(f"{KEEP}; {ROUND}; hero {action}")


@pytest.mark.parametrize(
    "action", ["choke-hold", "drag haul=false", "pin", "slam", "submission-hold", "throw", "tie-up"]
)
def test_each_option_needs_the_feat(action):
    assert "feat" in held(hero={"feats": []}).refusal(f"{KEEP}; hero {action}")


@pytest.mark.parametrize(
    ("action", "added", "cmd", "left"),
    [
        ("choke-hold", 5, 15, ["swift"]),
        ("drag", 0, 15, ["swift"]),
        ("pin", 0, 13, ["standard"]),
        ("slam", -5, 15, []),
        ("submission-hold", 0, 15, ["swift"]),
        ("tie-up", -5, 15, []),
    ],
)
def test_each_rolls_anew_at_its_own_cost_and_a_failure_leaves_the_hold(action, added, cmd, left):
    commands = f"{KEEP}; hero {action} dice=1"
    assert sums(held, commands) == (5 + 5 + added, cmd)
    after = held.after(commands)
    assert (after.hero.actions, after.hero.holds, after.foe.conditions) == (left, ["foe"], ["grappled"])


def test_a_greater_action_can_pay_for_a_swift_one():
    assert held.after(f"{KEEP}; hero pin dice=1; hero pin dice=1").hero.actions == []


class TestChokeHold:
    CHOKE = f"{KEEP}; hero choke-hold dice=10"

    def test_a_weapon_in_hand_forfeits_the_5_and_costs_5_more(self):
        assert bonus(held(hero={"items": [KNIFE]}), "hero maintain dice=19; hero choke-hold") == 10 - 5

    def test_the_target_chokes_for_as_long_as_the_hold_lasts(self):
        foe = held.after(f"{self.CHOKE}; {ROUND}; {KEEP}; {ROUND}; {KEEP}; next").foe
        assert (foe.conditions, foe.track) == (["choking", "grappled"], 3)
        assert held.after(f"{self.CHOKE}; hero release").foe.conditions == []

    @pytest.mark.parametrize(("action", "cmd"), [("escape", 21), ("escape with=acrobatics", 21), ("shove hero", 16)])
    def test_it_adds_5_to_cmd_against_escapes_only(self, action, cmd):
        assert target_number(held, f"{self.CHOKE}; next; foe {action}") == cmd


class TestPin:
    PIN = f"{KEEP}; hero pin dice=3"

    def test_the_target_is_pinned_instead_of_grappled_and_both_are_flat_footed(self):
        after = held.after(self.PIN)
        assert after.foe.conditions == ["flat-footed", "pinned"]
        assert after.hero.conditions == ["flat-footed", "grappled"]

    @pytest.mark.parametrize("action", ["attack hero", "shove hero", "move to=6,4", "recover"])
    def test_the_target_can_only_try_to_escape(self, action):
        assert "pinned" in held.refusal(f"{self.PIN}; next; foe {action}")

    @pytest.mark.parametrize(("way", "faces"), [("maneuver", 9), ("acrobatics", 8)])
    def test_one_escape_against_the_flat_footed_holder_ends_everything(self, way, faces):
        free = held.chance(
            f"{self.PIN}; next; foe escape with={way}", lambda p: not p.foe.conditions + p.hero.conditions
        )
        assert free == in_20(faces)  # +3 or +2 against 15

    def test_it_lasts_as_long_as_the_hold(self):
        assert "pinned" in held.after(f"{self.PIN}; {ROUND}; {KEEP}; {ROUND}").foe
        assert held.after(f"{self.PIN}; {ROUND}; hero maintain dice=2").foe.conditions == []


class TestSlam:
    def test_it_deals_unarmed_damage_and_a_d6_per_strength_and_ends_the_hold_with_the_target_prone(self):
        after = held.after(f"{KEEP}; hero slam dice=10,4,5,6")
        assert (after.foe.damage, after.foe.at, after.foe.conditions) == (4 + 3 + 5 + 6, (4, 4), ["prone"])
        assert after.hero.conditions == []

    @pytest.mark.parametrize(("margin", "sides"), [(4, 6), (5, 8), (10, 10), (15, 12), (25, 12)])
    def test_each_5_of_margin_steps_up_the_added_dice_to_d12_at_most(self, margin, sides):
        assert rolls(held, f"{KEEP}; hero slam totals={15 + margin}")[1]["dice"] == f"1d4+2d{sides}"

    @pytest.mark.parametrize(("strength", "modifier"), [(10, 0), (8, -1)])
    def test_without_a_strength_bonus_it_adds_no_dice(self, strength, modifier):
        after = held(hero={"str": strength}).after("hero maintain dice=19; hero slam dice=19,4")
        assert after.foe.damage == 4 + 1 + modifier

    def test_the_standard_action_must_still_be_there(self):
        assert "rest of the turn" in held.refusal(f"{KEEP}; hero crush; hero slam")


class TestSubmissionHold:
    LOCK = f"{KEEP}; hero submission-hold limb=right-arm dice=6"  # a total of 16

    def test_it_must_exceed_cmd(self):
        assert held.success(f"{KEEP}; hero submission-hold") == in_20(15)

    @pytest.mark.parametrize(("threshold", "limbs"), [(16, {}), (15, {"right-arm": "injured"})])
    def test_a_total_over_the_threshold_hurts_the_limb(self, threshold, limbs):
        assert held(foe={"threshold": threshold}).after(self.LOCK).foe.limbs == limbs

    def test_a_failure_hurts_no_limb_whatever_the_threshold(self):
        assert held(foe={"threshold": 5}).after(f"{KEEP}; hero submission-hold dice=5; next").foe.limbs == {}

    def test_strength_and_dexterity_are_dealt_as_each_of_the_holders_turns_ends(self):
        endings = ["", "; next", f"; {ROUND}", f"; {ROUND}; hero maintain dice=7; next"]
        assert [held.after(self.LOCK + ending).foe.damage for ending in endings] == [0, 2 + 1, 3, 6]

    @pytest.mark.parametrize("lapse", ["hero maintain dice=6; next", "hero release; next", "next"])
    def test_a_hold_that_has_ended_deals_no_more(self, lapse):
        assert held.after(f"{self.LOCK}; {ROUND}; {lapse}").foe.damage == 3

    @pytest.mark.parametrize("rounds", [1, 2, 3])
    def test_maintain_has_minus_2_for_each_round_of_it(self, rounds):
        assert bonus(held, self.LOCK + f"; {ROUND}; hero maintain dice=19" * rounds) == 10 - 2 * rounds

    def test_the_holder_may_let_the_limb_go_and_keep_the_grapple(self):
        after = held.after(f"{self.LOCK}; {ROUND}; {KEEP} keep-limb=false; next")
        assert (after.hero.holds, after.foe.damage) == (["foe"], 3)

    def test_by_default_another_try_works_on_the_same_limb(self):
        again = f"{self.LOCK}; {ROUND}; hero maintain dice=19; hero submission-hold dice=6"
        foe = held(foe={"threshold": 10}).after(again).foe
        assert (foe.limbs, foe.track) == ({"right-arm": "fractured"}, 1 + 2)

    def test_the_limb_must_be_one_that_the_target_has(self):
        command = f"{KEEP}; hero submission-hold dice=6 limb="
        assert held(foe={"legs": 4, "threshold": 10}).after(f"{command}leg-4").foe.limbs == {"leg-4": "injured"}
        assert "leg-4" in held.refusal(f"{command}leg-4")
        assert "left-arm" in held(foe={"limbs": {"left-arm": "severed"}}).refusal(f"{command}left-arm")
        assert "no limb" in held(foe={"legs": 0, "hands": 0}).refusal(f"{KEEP}; hero submission-hold")


class TestThrow:
    def test_it_is_a_swift_action_without_a_roll_that_ends_the_hold(self):
        after = held.after(f"{KEEP}; hero throw to=2,3")
        assert (after.foe.at, after.foe.conditions, after.foe.damage) == ((2, 3), [], 0)
        assert (after.hero.actions, after.hero.holds) == (["standard"], [])

    @pytest.mark.parametrize(("die", "squares"), [(9, 1), (10, 2), (20, 4)])
    def test_it_goes_a_square_farther_for_each_5_by_which_maintain_succeeded(self, die, squares):
        throw = f"hero maintain dice={die}; hero throw"
        assert held.after(f"{throw} to={3 + squares},{4 - squares}").foe.at == (3 + squares, 4 - squares)
        assert "reaches" in held.refusal(f"{throw} to={4 + squares},4")
        assert held.after(throw).foe.at == (3 + squares, 4)

    @pytest.mark.parametrize(
        ("to", "reason"),
        [("3,3", "wall"), ("3,2", "wall"), ("3,5", "wall"), ("2,4", "guard"), ("3,4", "hero"), ("-1,4", "edge")],
    )
    def test_the_square_must_be_open_with_no_wall_between(self, to, reason):
        arena = held(guard=other(2, 4), map={"walls": [[3, 3]], "thin_walls": [[[3, 4], [3, 5]]]})
        assert reason in arena.refusal(f"hero maintain dice=20; hero throw to={to}")

    def test_a_big_target_needs_room_for_all_of_it(self):
        arena = held(foe={"size": "large"})
        assert arena.after("hero maintain dice=6; hero throw to=1,4").foe.at == (1, 4)
        assert "hero" in arena.refusal("hero maintain dice=6; hero throw to=2,4")

    def test_with_no_positions_it_only_ends_the_hold(self):
        assert nowhere(held).after(f"{KEEP}; hero throw").hero.holds == []


class TestTieUp:
    TIE = f"{KEEP}; hero tie-up dice=10"

    def test_the_target_is_bound_and_helpless_with_the_rope_on_it_and_the_hold_ends(self):
        after = held.after(self.TIE)
        assert (after.foe.conditions, list(after.foe.items)) == (["bound", "helpless"], ["rope"])
        assert (after.hero.conditions, after.hero.items) == ([], {})

    def test_it_stays_bound_when_its_captor_leaves(self):
        assert "bound" in held.after(f"{self.TIE}; {ROUND}; hero move to=0,4; {ROUND}").foe

    def test_it_takes_a_rope_of_the_holders_choice(self):
        assert "rope" in held(hero={"items": []}).refusal(self.TIE)
        arena = held(hero={"items": [ROPE, ROPE | {"id": "cable"}]})
        assert list(arena.after(f"{self.TIE} with=cable").foe.items) == ["cable"]

    def test_a_holder_that_pins_need_not_maintain_first(self):
        assert sums(held, f"{KEEP}; hero pin dice=3; {ROUND}; hero tie-up") == (5 + 5 - 5, 13)

    def test_nor_need_one_that_has_pinned_the_target_to_a_wall(self):
        arena = duel(hero={"items": [ROPE]}, map={"walls": [[5, 4]]})
        assert arena.success("hero shove foe dice=10,1; hero tie-up") == in_20(8)  # 13 + 5 - 5 against 13


class TestUntie:
    FREE = "hero untie pal"
    captive = duel(pal=friend(3, 5, conditions=["bound"], items=[{"id": "rope", "tags": ["rope"], "carried": "worn"}]))

    def test_it_takes_a_full_round_and_leaves_the_rope_on_the_ground(self):
        after = self.captive.after(self.FREE)
        assert (after.pal.conditions, after.ground, after.hero.actions) == ([], {"rope": (3, 5)}, [])

    def test_it_takes_somebody_bound_in_reach_and_a_free_hand_outside_a_grapple(self):
        assert "not bound" in self.captive.refusal("hero untie foe")
        assert "beyond" in self.captive(pal={"at": [3, 6]}).refusal(self.FREE)
        assert "no hand free" in self.captive(hero={"items": [PIKE]}).refusal(self.FREE)
        assert "grappled" in self.captive(foe={"holds": ["hero"]}).refusal(self.FREE)
