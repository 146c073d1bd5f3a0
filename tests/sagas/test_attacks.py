"""Plain attacks, damage, shields, the threshold and Aid Another."""

import pytest

from tests.sagas.arena import (
    CLAWS,
    CLUB,
    KEEP,
    KNIFE,
    LAMP,
    PISTOL,
    ROUND,
    bonus,
    caught,
    duel,
    friend,
    held,
    nowhere,
    target_number,
)
from tests.srd.sums import rolls, sums
from tests.support import in_20

ATTACK = "hero attack foe"


def hit(damage):
    return f"{ATTACK} totals=30,{damage}"


def test_an_attack_is_base_attack_and_strength_against_general_defense_and_a_tie_hits():
    assert sums(duel, ATTACK) == (3 + 2, 10 + 2)
    assert duel.success(ATTACK) == in_20(14)


def test_size_and_maneuver_bonuses_stay_out_of_a_plain_attack():
    assert sums(duel(hero={"size": "small", "cmab_bonus": 4}, foe={"cmd_bonus": 4}), ATTACK) == (5, 12)


@pytest.mark.parametrize(("defense", "faces"), [(50, 1), (-5, 19)])
def test_a_20_always_hits_and_a_1_always_misses(defense, faces):
    assert duel(foe={"defense": defense}).success(ATTACK) == in_20(faces)


@pytest.mark.parametrize(("level", "half"), [(0, 0), (1, 0), (5, 2)])
def test_melee_damage_is_the_dice_half_the_level_and_strength(level, half):
    assert duel(hero={"level": level, "items": [CLUB]}).after(f"{ATTACK} dice=10,7").foe.damage == 7 + half + 2


def test_a_20_doubles_what_the_dice_show_and_not_the_modifiers():
    arena = duel(hero={"items": [{**CLUB, "damage": "2d6+1"}]})
    assert arena.after(f"{ATTACK} dice=20,3,5").foe.damage == (3 + 5) * 2 + 1 + 3


def test_a_ranged_attack_uses_dexterity_and_adds_no_strength():
    arena = duel(hero={"items": [PISTOL]}, foe={"at": [8, 0]})
    assert bonus(arena, ATTACK) == 3 + 1
    assert arena.after(f"{ATTACK} dice=8,3,4").foe.damage == 3 + 4 + 1


def test_a_shot_needs_range_and_a_clear_line():
    arena = duel(hero={"items": [PISTOL]})
    assert "6 squares away" in arena(foe={"at": [9, 4]}).refusal(ATTACK)
    assert "wall" in arena(foe={"at": [8, 4]}, map={"walls": [[6, 4]]}).refusal(ATTACK)


def test_a_whip_is_a_melee_weapon_that_reaches_its_range():
    whip = {"id": "whip", "hands": 1, "damage": "1d3", "range": 3, "tags": ["whip"]}
    assert duel(hero={"items": [whip]}, foe={"at": [6, 4]}).after(f"{ATTACK} dice=7,2").foe.damage == 2 + 3


@pytest.mark.parametrize(
    ("items", "key", "die"),
    [
        ([LAMP, CLUB], "", "1d8"),
        ([{**CLUB, "hands": 0}], "", "1d4"),
        ([CLUB, KNIFE], "with=knife", "1d6"),
        ([CLUB], "with=unarmed", "1d4"),
        ([KNIFE, CLAWS], "with=claws", "1d8"),
    ],
)
def test_the_weapon_is_the_one_named_or_the_first_held_or_none(items, key, die):
    assert rolls(duel(hero={"items": items}), f"{ATTACK} {key} dice=10")[1]["dice"] == die


def test_a_weapon_must_be_in_hand():
    assert "not holding" in duel(hero={"items": [{**CLUB, "hands": 0}]}).refusal(f"{ATTACK} with=club")


@pytest.mark.parametrize(
    ("size", "sides"),
    {"fine": 1, "tiny": 1, "small": 3, "medium": 4, "large": 6, "huge": 8, "gargantuan": 10, "colossal": 12}.items(),
)
def test_unarmed_damage_goes_a_step_per_size(size, sides):
    damage = nowhere(duel)(hero={"size": size}).spread(f"{ATTACK} dice=10", lambda p: p.foe.damage)
    assert sorted(damage) == [face + 3 for face in range(1, sides + 1)]


def test_a_sheet_can_give_its_unarmed_dice():
    assert duel(hero={"unarmed": "2d8"}).after(f"{ATTACK} dice=10,8,7").foe.damage == 8 + 7 + 3


def test_printed_totals_win_but_only_for_their_owner():
    arena = duel(hero={"items": [{"id": "saber", "hands": 1, "attack_total": 9, "damage_total": "1d8+6"}]})
    assert bonus(arena, ATTACK) == 9
    assert arena.after(f"{ATTACK} dice=10,4").foe.damage == 4 + 6
    taken = f"next; foe disarm hero dice=15; {ROUND}; foe attack hero dice=10,4"
    assert bonus(arena, taken) == 3
    assert arena.after(taken).hero.damage == 4 + 1


def test_a_printed_defense_still_loses_its_dexterity():
    assert target_number(duel(foe={"defense": 18}), ATTACK) == 18
    assert target_number(duel(foe={"defense": 18, "conditions": ["flat-footed"]}), ATTACK) == 18 - 2


@pytest.mark.parametrize(("dr", "damage"), [(0, 1), (1, 0)])
def test_a_hit_deals_at_least_1_before_resistance(dr, damage):
    assert duel(hero={"str": 2}, foe={"dr": dr}).after(f"{ATTACK} dice=19,1").foe.damage == damage


@pytest.mark.parametrize(
    ("shield", "dr", "dealt", "taken", "shield_left"),
    [
        (15, 0, 4, 0, 15 - 5),
        (15, 0, 15, 0, 15 - 5),
        (15, 0, 16, 1, 15 - 10),
        (5, 0, 9, 4, 0),
        (0, 3, 9, 6, 0),
        (15, 3, 17, 0, 15 - 10),
        (15, 3, 22, 22 - 15 - 3, 15 - 10),
    ],
)
def test_a_shield_comes_off_first_and_wears_and_then_resistance(shield, dr, dealt, taken, shield_left):
    foe = duel(foe={"shield": shield, "dr": dr}).after(hit(dealt)).foe
    assert (foe.damage, foe.shield) == (taken, shield_left)


def test_a_miss_does_not_wear_a_shield():
    assert duel(foe={"shield": 10}).after(f"{ATTACK} dice=2").foe.shield == 10


@pytest.mark.parametrize(
    ("sheet", "threshold"),
    [
        ({}, 10),
        ({"con": 16}, 10 + 3),
        ({"fortitude": 17}, 17),
        ({"fortitude": 17, "threshold": 8}, 8),
        ({"size": "small"}, 10),
        ({"size": "large"}, 10 + 5),
        ({"size": "huge"}, 10 + 10),
        ({"size": "gargantuan"}, 10 + 20),
        ({"size": "colossal"}, 10 + 50),
    ],
)
def test_damage_that_reaches_the_threshold_costs_a_step(sheet, threshold):
    arena = nowhere(duel)(foe={"threshold": None, **sheet})
    assert [arena.after(hit(damage)).foe.track for damage in (threshold - 1, threshold)] == [0, 1]


def test_the_threshold_counts_only_damage_that_gets_through():
    assert duel(foe={"threshold": 10, "dr": 1}).after(hit(10)).foe.track == 0


def test_at_0_hit_points_a_creature_is_down_and_keeps_its_items():
    arena = duel(foe={"hp": 7, "items": [CLUB]})
    assert "down" not in arena.after(hit(6)).foe
    foe = arena.after(hit(7)).foe
    assert ("down" in foe, foe.in_hand) == (True, ["club"])
    assert "cannot" in arena.refusal(f"{hit(7)}; next; foe attack hero")


class TestAid:
    arena = duel(pal=friend(5, 4, initiative=30))
    AID = "pal aid hero dice=7"

    def test_it_is_a_standard_action_and_an_attack_roll_against_10(self):
        assert sums(self.arena, "pal aid hero") == (3, 10)
        assert self.arena.after(self.AID).pal.actions == ["move", "swift"]

    @pytest.mark.parametrize(("die", "added"), [(7, 2), (6, 0)])
    @pytest.mark.parametrize("action", ["attack", "trip"])
    def test_a_success_adds_2_to_the_allys_next_roll(self, action, die, added):
        assert bonus(self.arena, f"pal aid hero dice={die}; next; hero {action} foe") == 5 + added

    def test_each_helper_adds_2_to_a_holders_next_check_only(self):
        arena = held(pal=friend(5, 4, initiative=30), mate=friend(2, 4, initiative=25))
        helped = f"{self.AID}; next; mate aid hero dice=7; next"
        assert bonus(arena, f"{helped}; hero maintain") == 10 + 2 + 2
        assert bonus(arena, f"{helped}; {KEEP}; hero pin") == 10

    @pytest.mark.parametrize(("way", "own"), [("maneuver", 5), ("acrobatics", 1)])
    def test_it_helps_an_escape(self, way, own):
        assert bonus(caught(pal=friend(5, 4, initiative=30)), f"{self.AID}; next; hero escape with={way}") == own + 2

    def test_it_lapses_as_the_helpers_next_turn_starts(self):
        assert bonus(self.arena, f"{self.AID}; next; next; next; next; hero trip foe") == 5

    def test_it_may_guard_the_ally_against_one_attack_instead(self):
        guarded = f"{self.AID} for=defense; next; hero grab foe dice=2,2 counter=unarmed"
        assert sums(self.arena, guarded, 1) == (3, 11 + 2)
        assert target_number(self.arena, f"{guarded}; next; foe attack hero") == 11

    def test_the_helper_must_be_an_ally_and_near(self):
        assert "side" in self.arena.refusal("pal aid foe")
        assert "reach" in self.arena(pal={"at": [9, 4]}).refusal("pal aid hero")
