"""Overrun and Tackle."""

import pytest

from tests.sagas.arena import CLUB, ROUND, duel, other, target_number
from tests.srd.sums import rolls
from tests.support import in_20

apart = duel(foe={"at": [8, 4]})


class TestOverrun:
    @pytest.mark.parametrize("dice", ["1", "19,6"])
    def test_with_no_room_beyond_it_is_refused_whatever_the_attacks_on_the_way_would_roll(self, dice):
        cornered = duel(
            hero={"hp": 3},
            foe={"at": [8, 4]},
            guard=other(3, 5, reactions={}),
            map={"width": 9},
            options={"moving_provokes": True},
        )
        assert "cannot get through" in cornered.refusal(f"hero overrun foe charge=true dice={dice}")

    def test_a_success_goes_through_and_deals_unarmed_damage_without_another_roll(self):
        after = duel(hero={"items": [CLUB]}).after("hero overrun foe dice=14,4")
        assert (after.hero.at, after.hero.actions) == ((5, 4), ["swift"])
        assert (after.foe.at, after.foe.damage, after.foe.conditions) == ((4, 4), 4 + 3, [])

    @pytest.mark.parametrize(("unarmed", "dice", "shown"), [("1d4", "4,2", 6), ("2d6", "6,5,4", 15)])
    def test_a_margin_of_5_knocks_prone_and_adds_a_die(self, unarmed, dice, shown):
        foe = duel(hero={"unarmed": unarmed}).after(f"hero overrun foe dice=15,{dice}").foe
        assert (foe.damage, foe.conditions) == (shown + 3, ["prone"])

    def test_a_failure_stops_in_front(self):
        assert duel.after("hero overrun foe dice=9").hero.at == (3, 4)
        assert apart(hero={"reach": 2}).after("hero overrun foe charge=true dice=7").hero.at == (7, 4)

    def test_each_leg_past_two_adds_2(self):
        assert target_number(duel(foe={"legs": 4}), "hero overrun foe") == 15 + 4

    @pytest.mark.parametrize(
        ("arena", "key"), [(duel, "avoid=true"), (duel(foe={"reactions": {"avoid": True}}), "")], ids=["said", "sheet"]
    )
    def test_the_target_may_avoid_it_and_then_nothing_is_rolled(self, arena, key):
        after = arena.after(f"hero overrun foe {key}")
        assert (after.hero.at, after.foe.damage, rolls(arena, f"hero overrun foe {key}")) == ((5, 4), 0, [])

    @pytest.mark.parametrize("condition", ["stunned", "immobilized"])
    def test_a_target_that_cannot_move_cannot_avoid_it(self, condition):
        assert condition in duel(foe={"conditions": [condition]}).refusal("hero overrun foe avoid=true")

    def test_it_may_end_a_charge(self):
        assert apart.after("hero overrun foe charge=true dice=8,1").hero.at == (9, 4)

    @pytest.mark.parametrize(
        ("hero", "foe", "beyond"),
        [
            ({}, {"at": [4, 5]}, (5, 6)),
            ({}, {"size": "large"}, (6, 4)),
            ({}, {"size": "large", "at": [4, 5]}, (6, 7)),
            ({"size": "large"}, {"at": [5, 5]}, (6, 4)),
            ({"reach": 3}, {"at": [6, 4]}, (7, 4)),
        ],
    )
    def test_the_attacker_ends_just_beyond_the_target(self, hero, foe, beyond):
        assert duel(hero=hero, foe=foe).after("hero overrun foe dice=12,1").hero.at == beyond

    @pytest.mark.parametrize(("column", "row"), [(5, 5), (6, 5), (6, 6)])
    def test_from_an_angle_at_long_reach_it_still_goes_through_the_target(self, column, row):
        hero = duel(hero={"reach": 3, "speed": 8}, foe={"at": [column, row]}).after("hero overrun foe dice=12,1").hero
        assert hero.x == column + 1
        assert hero.y in (row, row + 1)

    @pytest.mark.parametrize(
        ("changes", "reason"),
        [
            ({"map": {"walls": [[5, 4]]}}, "wall"),
            ({"map": {"thin_walls": [[[4, 4], [5, 4]]]}}, "wall"),
            ({"map": {"width": 5}}, "edge"),
            ({"guard": other(5, 4)}, "guard"),
            ({"hero": {"reach": 2}, "foe": {"at": [5, 4]}, "guard": other(4, 4)}, "guard"),
            ({"hero": {"conditions": ["prone"]}}, "prone"),
        ],
    )
    def test_there_must_be_a_way_through_and_room_beyond(self, changes, reason):
        assert reason in duel(**changes).refusal("hero overrun foe")


class TestTackle:
    def test_it_deals_unarmed_damage_and_leaves_both_prone_and_adjacent(self):
        after = duel.after("hero tackle foe dice=19,4")
        assert after.hero.conditions == after.foe.conditions == ["prone"]
        assert (after.foe.damage, after.hero.at, after.foe.at) == (4 + 3, (3, 4), (4, 4))

    def test_a_failure_fells_nobody(self):
        assert duel.chance("hero tackle foe", lambda p: p.hero.conditions or p.foe.conditions) == in_20(11)

    @pytest.mark.parametrize(("at", "squares"), [([8, 4], 4), ([6, 7], 2 * 2)])
    def test_a_charge_adds_the_squares_travelled(self, at, squares):
        assert duel(foe={"at": at}).after("hero tackle foe charge=true dice=8,2").foe.damage == 2 + 3 + squares

    def test_an_ordinary_move_adds_nothing(self):
        assert apart.after("hero move to=7,4; hero tackle foe dice=10,2").foe.damage == 2 + 3

    def test_a_natural_20_doubles_all_of_the_damage(self):
        assert apart.after("hero tackle foe charge=true dice=20,2").foe.damage == (2 + 3 + 4) * 2

    def test_it_doubles_the_least_damage_too(self):
        assert duel(hero={"str": 2}).after("hero tackle foe dice=20,1").foe.damage == 1 * 2

    def test_a_natural_20_leaves_the_target_shaken_for_a_round(self):
        assert "shaken" in duel.after("hero tackle foe dice=20,2; next").foe
        assert "shaken" not in duel.after(f"hero tackle foe dice=20,2; {ROUND}").foe

    def test_an_automatic_success_counts_as_a_natural_20(self):
        assert duel(foe={"conditions": ["immobilized"]}).after("hero tackle foe dice=2").foe.damage == (2 + 3) * 2

    def test_from_long_reach_the_attacker_ends_adjacent(self):
        assert duel(hero={"reach": 3}, foe={"at": [6, 4]}).after("hero tackle foe dice=10,1").hero.at == (5, 4)


def test_a_fixed_unarmed_damage_doubles_for_the_overruns_extra_die():
    assert duel(hero={"unarmed": "2"}).after("hero overrun foe dice=15").foe.damage == 2 + 2 + 3


def test_a_large_attacker_clears_a_large_target():
    giants = duel(hero={"size": "large", "at": [2, 4]}, foe={"size": "large"})
    assert giants.after("hero overrun foe avoid=true").hero.at == (6, 4)
