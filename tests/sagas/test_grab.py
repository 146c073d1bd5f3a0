"""Taking, keeping and escaping a hold; Crush and Strike."""

import pytest

from tests.sagas.arena import (
    CLAWS,
    CLUB,
    KEEP,
    KNIFE,
    LAMP,
    PIKE,
    ROUND,
    bonus,
    caught,
    duel,
    friend,
    held,
    other,
    target_number,
)
from tests.srd.sums import rolls, sums
from tests.support import in_20

GRAB = "hero grab foe dice=10"


def both_free(position):
    return not position.hero.holds and "grappled" not in position.hero and "grappled" not in position.foe


class TestGrab:
    def test_both_are_grappled_and_the_attacker_holds(self):
        after = duel.after(GRAB)
        assert after.hero.conditions == after.foe.conditions == ["grappled"]
        assert (after.hero.holds, after.foe.holds) == (["foe"], [])

    @pytest.mark.parametrize(
        ("sheet", "penalty"),
        [
            ({"items": [LAMP]}, 5),
            ({"items": [PIKE]}, 5),
            ({"hands": 1}, 5),
            ({"items": [PIKE], "hands": 4}, 0),
            ({"hands": 0, "humanoid": False}, 0),
        ],
    )
    def test_a_humanoid_without_two_free_hands_has_minus_5_on_every_grapple_check(self, sheet, penalty):
        assert bonus(duel(hero=sheet), GRAB) == 5 - penalty
        assert bonus(held(hero=sheet), "hero maintain") == 10 - penalty
        assert bonus(held(hero=sheet), "hero maintain dice=19; hero pin") == 10 - penalty

    @pytest.mark.parametrize(
        ("foe", "pulled_to"),
        [({"at": [6, 4]}, (4, 4)), ({"at": [5, 6]}, (4, 5)), ({"at": [6, 4], "size": "large"}, (4, 4))],
    )
    def test_a_target_at_reach_comes_to_the_nearest_adjacent_space(self, foe, pulled_to):
        assert duel(hero={"reach": 3}, foe=foe).after("hero grab foe dice=19").foe.at == pulled_to

    def test_that_space_must_be_open(self):
        arena = duel(hero={"reach": 2}, foe={"at": [5, 4]}, pal=friend(4, 4), map={"walls": [[4, 3]]})
        assert arena.after(GRAB).foe.at == (4, 5)

    def test_with_no_open_space_the_grab_fails(self):
        walls = [[0, 1], [1, 1]]
        arena = duel(hero={"at": [0, 0], "reach": 2}, foe={"at": [2, 0]}, pal=friend(1, 0), map={"walls": walls})
        assert arena.success("hero grab foe") == 0

    def test_nobody_grabs_whom_they_or_an_ally_hold_or_their_own_holder(self):
        assert "already holds" in held.refusal("hero grab foe")
        assert "aid pal" in duel(pal=friend(5, 4, holds=["foe"])).refusal("hero grab foe")
        assert "reverse" in caught.refusal("hero grab foe")

    def test_only_the_holder_may_release_and_for_free(self):
        after = held.after("hero release")
        assert (both_free(after), after.hero.actions) == (True, ["standard", "move", "swift"])
        assert "does not hold" in caught.refusal("hero release foe")


class TestMaintain:
    def test_it_is_a_move_action_once_a_turn_from_the_turn_after_the_grab(self):
        assert held.after(KEEP).hero.actions == ["standard", "swift"]
        assert "already" in held.refusal(f"{KEEP}; hero maintain")
        assert "turn after" in duel.refusal(f"{GRAB}; hero maintain")

    def test_the_bonus_of_5_does_not_pile_up(self):
        turns = [GRAB, KEEP, KEEP]
        assert [bonus(duel, f"; {ROUND}; ".join(turns[:count])) for count in (1, 2, 3)] == [5, 5 + 5, 5 + 5]

    def test_a_new_grab_starts_without_the_bonus(self):
        assert bonus(held, "hero release; hero grab foe") == 5

    def test_a_failure_ends_the_hold(self):
        assert held.chance("hero maintain", both_free) == in_20(4)

    def test_so_does_a_turn_without_it_except_that_of_the_grab(self):
        assert not both_free(duel.after(f"{GRAB}; {ROUND}"))
        assert both_free(duel.after(f"{GRAB}; {ROUND}; next"))
        assert both_free(held.after(f"{KEEP}; {ROUND}; next"))

    def test_a_hold_on_a_sheet_is_due_in_the_holders_first_turn(self):
        assert sums(caught, "next; foe maintain") == (3 + 5, 16)

    def test_each_of_two_holds_is_kept_by_itself(self):
        arena = held(hero={"holds": ["foe", "guard"]}, guard=other(2, 4))
        assert arena.after("hero maintain guard dice=10; next").hero.holds == ["guard"]


class TestBeingInAGrapple:
    sides = pytest.mark.parametrize("arena", [held, caught], ids=["holding", "held"])

    @sides
    def test_neither_side_moves_or_charges(self, arena):
        arena = arena(guard=other(3, 0))
        for command in ("hero move to=2,4", "hero tackle guard charge=true", "hero overrun foe"):
            assert "grappled" in arena.refusal(command)

    @sides
    def test_neither_side_loses_defence(self, arena):
        assert target_number(arena, "hero attack foe") == 12
        assert target_number(arena, "hero trip foe") == 15

    @sides
    def test_a_plain_attack_is_full_round_and_has_disadvantage(self, arena):
        assert arena.success("hero attack foe") == in_20(14) ** 2
        assert arena.after("hero attack foe dice=19,2").hero.actions == []

    @sides
    def test_it_must_be_unarmed_or_with_a_light_weapon(self, arena):
        arena = arena(hero={"items": [CLUB, KNIFE]})
        assert "light" in arena.refusal("hero attack foe with=club")
        assert rolls(arena, "hero attack foe dice=19,19")[1]["dice"] == "1d6"

    def test_it_may_be_against_anyone_in_reach(self):
        assert caught(guard=other(2, 4)).after("hero attack guard dice=7,7,1").guard.damage == 1 + 3

    def test_a_holder_that_has_maintained_has_no_full_round_left(self):
        assert "full-round" in held.refusal(f"{KEEP}; hero attack foe")

    @pytest.mark.parametrize("blow", ["shove hero dice=19,1", "attack hero totals=30,50"])
    def test_the_hold_ends_when_the_holder_is_pushed_away_or_knocked_out(self, blow):
        assert both_free(held(guard=other(3, 3, initiative=30)).after(f"guard {blow}"))

    def test_it_survives_a_push_that_leaves_them_adjacent(self):
        assert held(guard=other(3, 3, initiative=30)).after("guard shove hero dice=13,1").hero.holds == ["foe"]

    def test_a_holder_that_cannot_act_holds_nobody(self):
        assert both_free(held(hero={"conditions": ["stunned"]}).after("next"))


class TestCrush:
    @pytest.mark.parametrize(("die", "damage"), [(14, (4 + 3) // 2), (15, 4 + 3)])
    def test_it_deals_half_unarmed_damage_or_all_if_maintain_succeeded_by_10(self, die, damage):
        after = held.after(f"hero maintain dice={die}; hero crush dice=4")
        assert (after.foe.damage, after.hero.actions, after.hero.holds) == (damage, ["swift"], ["foe"])

    def test_it_skips_shields_and_resistance(self):
        foe = held(foe={"shield": 10, "dr": 10}).after(f"{KEEP}; hero crush dice=3").foe
        assert (foe.damage, foe.shield) == (6 // 2, 10)

    def test_an_earlier_turns_margin_does_not_count(self):
        assert held.after(f"hero maintain dice=20; {ROUND}; {KEEP}; hero crush dice=3").foe.damage == 6 // 2


@pytest.mark.parametrize("action", ["crush", "strike"])
def test_crush_and_strike_need_this_turns_maintain_but_no_feat(action):
    assert "maintain" in held.refusal(f"hero {action}")
    assert "maintain" in held.refusal(f"{KEEP}; {ROUND}; hero {action}")
    assert held(hero={"feats": []}).chance(f"{KEEP}; hero {action}", lambda p: p.foe.damage) > 0


class TestStrike:
    def test_it_is_a_plain_standard_attack_against_flat_footed_defense(self):
        assert held.success(f"{KEEP}; hero strike") == in_20(16)  # 5 + 5 against 10, with one die
        after = held.after(f"{KEEP}; hero strike dice=20,4")
        assert (after.foe.damage, after.hero.actions) == (4 * 2 + 3, ["swift"])

    @pytest.mark.parametrize("item", [KNIFE, CLAWS, {"id": "spikes", "damage": "1d6", "tags": ["spikes"]}])
    def test_it_may_use_a_light_weapon_a_natural_one_or_spikes(self, item):
        commands = f"hero maintain dice=19; hero strike with={item['id']} dice=10,6"
        assert held(hero={"items": [item]}).after(commands).foe.damage == 6 + 3

    @pytest.mark.parametrize("item", [CLUB, PIKE | {"light": True}])
    def test_it_may_use_nothing_bigger(self, item):
        assert "light" in held(hero={"items": [item]}).refusal(f"hero maintain dice=19; hero strike with={item['id']}")

    @pytest.mark.parametrize(("hp", "down"), [(8, False), (7, True)])
    def test_it_may_be_nonlethal_which_fells_at_the_targets_hit_points(self, hp, down):
        foe = held(foe={"hp": hp}).after(f"{KEEP}; hero strike nonlethal=true dice=10,4").foe
        assert (foe.hp, foe.nonlethal, "down" in foe) == (hp, 4 + 3, down)


class TestEscape:
    def test_it_is_a_standard_maneuver_check_against_the_holders_cmd(self):
        assert caught.chance("hero escape", both_free) == in_20(11)
        assert caught.after("hero escape dice=10; hero move to=0,4").hero.actions == ["swift"]

    def test_full_hands_do_not_hinder_it(self):
        assert bonus(caught(hero={"items": [PIKE]}), "hero escape") == 5

    @pytest.mark.parametrize(
        ("skills", "faces"), [({}, 7), ({"acrobatics": 6}, 12), ({"acrobatics": 14}, 20), ({"acrobatics": -6}, 0)]
    )
    def test_it_may_be_acrobatics_on_which_1_and_20_are_not_special(self, skills, faces):
        assert caught(hero={"skills": skills}).chance("hero escape with=acrobatics", both_free) == in_20(faces)

    @pytest.mark.parametrize("way", ["maneuver", "acrobatics"])
    def test_a_success_may_reverse_the_hold(self, way):
        after = caught.after(f"hero escape with={way} reverse=true dice=19")
        assert (after.hero.holds, after.foe.holds, after.foe.conditions) == (["foe"], [], ["grappled"])

    def test_a_reversed_hold_is_a_new_one(self):
        reversal = "hero escape reverse=true dice=10"
        assert "turn after" in caught.refusal(f"{reversal}; hero maintain")
        assert "does not hold" in caught.refusal(f"{reversal}; next; foe release hero")
        assert bonus(caught, f"{reversal}; {ROUND}; hero maintain") == 5 + 5

    def test_each_of_two_holders_is_escaped_by_itself(self):
        after = caught(guard=other(2, 4, holds=["hero"])).after("hero escape foe dice=10")
        assert (after.hero.conditions, after.foe.conditions) == (["grappled"], [])

    def test_only_the_held_can_escape(self):
        assert "does not hold" in held.refusal("hero escape foe")
