"""The whole grapple, from taking hold to the ropes."""

from fractions import Fraction

from tests.pf1.arena import CLUB, PIKE, ROPE, ROUND, caught, duel, feats, friend, held, other
from tests.srd.sums import sums
from tests.support import in_20

TIE = "hero maintain then=tie-up dice=20"
pinning = held(foe={"conditions": ["pinned"]})


def test_both_are_grappled_until_the_release():
    after = duel.after("hero grapple foe dice=10")
    assert after.hero.conditions == after.foe.conditions == ["grappled"]
    after = held(hero={"conditions": ["grappled"]}).after("hero release")
    assert after.hero.conditions == after.foe.conditions == []


def test_only_a_humanoid_needs_two_free_hands():
    assert sums(duel(hero={"items": [CLUB]}), "hero grapple foe")[0] == 1
    assert sums(duel(hero={"hands": 0}), "hero grapple foe")[0] == 5


def test_a_distant_target_is_pulled_in():
    assert duel(hero={"reach": 2}, foe={"at": [7, 4]}).after("hero grapple foe dice=10").foe.at == (6, 4)


def test_the_hold_bonus_does_not_pile_up():
    first = "hero grapple foe dice=20"
    second = f"{first}; {ROUND}; hero maintain dice=20"
    third = f"{second}; {ROUND}; hero maintain"
    assert [sums(duel, commands) for commands in (first, second, third)] == [(5, 15), (10, 13), (10, 13)]


def test_a_hold_ends_on_a_failure_or_with_no_attempt():
    assert held.chance("hero maintain", lambda it: it.hero.holds) == in_20(18)
    assert not held.after("next").hero.holds


def test_half_a_grapple_never_survives():
    shoved = held(third=other(5, 3, initiative=30)).after("third bull-rush hero dice=20")
    felled = caught(hero={"items": [CLUB]}, foe={"hp": 1}).after("hero attack foe dice=15")
    for after in (shoved, felled):
        assert "grappled" not in after.hero.conditions + after.foe.conditions


def test_the_grappled_attack_at_a_penalty_with_one_hand():
    assert sums(caught(hero={"items": [CLUB]}), "hero attack foe") == (3, 10)
    assert "two hands" in caught(hero={"items": [PIKE]}).refusal("hero attack foe with=pike")


def test_damage():
    assert held.mean("hero maintain then=damage dice=10", lambda it: it.foe.damage) == 4
    assert held.after("hero maintain then=damage nonlethal=true dice=10,3").foe.nonlethal == 5
    assert "two hands" in held(hero={"items": [PIKE]}).refusal("hero maintain then=damage with=pike")


def test_move():
    after = held.after("hero maintain then=move to=2,4 place=1,4 dice=10")
    assert (after.hero.at, after.foe.at, after.hero.holds) == ((2, 4), (1, 4), ["foe"])
    assert "half" in held.refusal("hero maintain then=move to=1,4")


def test_a_hazard_gives_a_free_escape():
    brink = held(map={"hazards": [[1, 4]]})
    # +3 + 4 against 14
    assert brink.chance("hero maintain then=move to=2,4 place=1,4 dice=10", lambda it: it.foe.x == 1) == in_20(6)


def test_a_pin_costs_the_holder_its_dexterity_and_one_escape_ends_all():
    pin = "hero maintain then=pin dice=10; next"
    assert "pinned" in held.refusal(f"{pin}; foe attack hero")
    assert sums(held(hero={"dex": 20}), f"{pin}; foe escape") == (3, 15)
    assert held.after(f"{pin}; foe escape dice=20").foe.conditions == []


def test_a_pin_that_is_won_again_is_new():
    def age(commands):
        fight = pinning.fight()
        fight.run(commands)
        return next(hold["age"] for hold in fight.state["holds"] if hold["kind"] == "pin")

    assert (age("hero maintain dice=10"), age("hero maintain then=pin dice=10")) == (1, 0)


def test_escape():
    assert sums(caught, "hero escape") == (5, 13)
    assert sums(caught(hero={"skills": {"escape-artist": 9}}), "hero escape with=escape-artist") == (7, 13)
    after = caught.after("hero escape reverse=true dice=8")
    assert (after.hero.holds, after.foe.holds) == (["foe"], [])
    assert "prone" in caught(hero={"conditions": ["prone"]}).after("hero escape dice=20").hero


def test_whether_an_escape_uses_the_numbers_for_grappling():
    experts = caught(hero={"grapple": 9}, foe=feats("Improved Grapple"))
    assert sums(experts, "hero escape") == (9, 15)
    assert sums(experts(options={"escape_is_a_grapple": False}), "hero escape") == (5, 13)


def test_helpers():
    helper = friend(5, 5, initiative=30)
    assert sums(held(pal=helper), "pal aid hero dice=10; next; hero maintain")[0] == 12
    assert sums(caught(pal=helper), "pal aid hero dice=10; next; hero escape")[0] == 7


def test_greater_grapple_has_two_tries():
    expert = held(hero=feats("Greater Grapple"), foe={"bab": 12})  # +12 against 23
    assert expert.chance("hero maintain; hero maintain", lambda it: it.hero.holds) == Fraction(3, 4)
    assert not expert.after("hero maintain dice=2; next").hero.holds
    assert sums(duel(hero=feats("Greater Grapple")), "hero grapple foe dice=10; hero maintain then=pin") == (7, 13)


def test_tying_up_is_hard_unless_the_target_is_pinned():
    assert sums(held, TIE) == (0, 13)
    assert sums(pinning, TIE) == (10, 9)
    assert sums(pinning(options={"tying_the_pinned_is_hard": True}), TIE) == (0, 9)
    assert "rope" in held(hero={"items": []}).refusal(TIE)


def test_ropes_do_not_depend_on_the_captor():
    assert held.after(f"{TIE}; hero move to=1,1; {ROUND}").foe.conditions == ["bound", "pinned"]


def test_a_natural_20_is_not_enough_against_ropes():
    assert held.success(f"{TIE}; next; foe escape") == 0  # +3 against 25
    assert held(foe={"bab": 6}).success(f"{TIE}; next; foe escape") == in_20(3)
    after = held(foe={"skills": {"escape-artist": 10}}).after(f"{TIE}; next; foe escape with=escape-artist dice=15")
    assert (after.foe.conditions, list(after.ground)) == ([], ["rope"])
    assert duel(hero={"conditions": ["bound"]}).success("hero escape") == in_20(6)


def test_the_unconscious_are_tied_up_without_a_roll():
    roped = duel(hero={"items": [ROPE]})
    assert "bound" in roped(foe={"hp": 5, "hp_now": 2, "nonlethal": 4}).after("hero tie-up foe").foe
    assert "not pinned" in roped.refusal("hero tie-up foe")


def test_who_cannot_move_a_grapple():
    move = "hero maintain foe then=move"
    assert "prone" in held(hero={"conditions": ["prone"]}).refusal(move)
    assert "held in place" in held(third=other(4, 4, holds=["hero"])).refusal(move)
    assert "nobody has a position" in held(map=None, hero={"at": None}, foe={"at": None}).refusal(move)


def test_by_default_the_target_is_set_down_behind():
    assert held.after("hero maintain then=move to=5,1 dice=10").foe.at == (5, 2)


def test_a_holder_that_is_felled_on_the_way_sets_nobody_down():
    risky = held(hero={"hp_now": 1}, third=other(4, 4, items=[CLUB]))
    assert risky.after("hero maintain then=move to=5,1 place=4,3 dice=10,15").foe.at == (6, 4)


def test_without_greater_grapple_a_hold_is_maintained_once_and_from_the_next_turn():
    assert "already maintained" in held.refusal("hero maintain dice=10; hero maintain")
    assert "does not hold" in duel(hero=feats("Greater Grapple")).refusal("hero maintain foe")


def test_an_enemys_hold_is_no_bar_to_a_grapple():
    assert duel(third=other(7, 4, side="green", holds=["foe"])).success("hero grapple foe") == in_20(13)


def test_against_ropes_a_natural_1_fails_and_a_20_must_reach_the_dc():
    def chance(cmb):
        return duel(hero={"conditions": ["bound"], "cmb": cmb}).success("hero escape")

    assert [chance(cmb) for cmb in (-1, 0, 30)] == [0, in_20(1), in_20(19)]


def test_the_bound_need_not_name_whom_they_escape_from():
    assert duel(hero={"conditions": ["bound"]}, third=other(1, 1)).success("hero escape") == in_20(6)


def test_a_friend_can_untie_the_bound():
    after = held(third=other(7, 4)).after(f"{TIE}; {ROUND}; third untie foe")
    assert (after.foe.conditions, list(after.ground)) == ([], ["rope"])


def test_a_skill_check_has_minus_2_when_sickened():
    queasy = caught(hero={"skills": {"escape-artist": 9}, "conditions": ["sickened"]})
    assert sums(queasy, "hero escape with=escape-artist")[0] == 9 - 2 - 2  # and 2 for lost Dexterity


def test_after_a_single_square_the_target_takes_the_holders_place():
    assert held.after("hero maintain then=move to=5,3 dice=10").foe.at == (5, 4)
