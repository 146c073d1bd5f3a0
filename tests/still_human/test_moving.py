"""Moving, standing up, Charge and Jump Attack."""

import pytest

from tests.still_human.arena import BOW, ROUND, SHIELD, duel, in_10, other

CHARGE, JUMP = "hero charge foe", "hero jump-attack foe"
far = duel(foe={"at": [7, 4], "defense": 25})
near = duel(foe={"at": [4, 4], "defense": 30})
prone = duel(hero={"conditions": ["prone"]})


class TestMoving:
    def test_movement_can_be_split_and_is_renewed(self):
        walk = "hero move to=6,0; hero move to=8,0"
        assert "no movement left" in duel.refusal(f"{walk}; hero move to=9,0")
        assert duel.after(f"{walk}; {ROUND}; hero move to=13,0").hero.at == (13, 0)

    @pytest.mark.parametrize("command", ["hero move to=1,1", CHARGE, JUMP])
    @pytest.mark.parametrize("condition", ["prone", "grabbed"])
    def test_the_prone_and_the_grabbed_stay_put(self, command, condition):
        assert f"{condition} and cannot move" in far(hero={"conditions": [condition]}).refusal(command)

    @pytest.mark.parametrize(("speed", "left"), [(6, 3), (5, 2)])
    def test_standing_takes_half_of_all_movement(self, speed, left):
        hero = prone(hero={"speed": speed}).after("hero stand").hero
        assert (hero.movement, hero.conditions, hero.ap) == (left, [], 50)

    def test_standing_needs_that_much_left(self):
        crawling = prone(options={"prone_can_move": True})
        assert "takes 3 squares of movement, and hero has 2" in crawling.refusal("hero move to=2,0; hero stand")

    def test_standing_shares_no_turn_with_an_attack(self):
        assert "stood up" in prone.refusal("hero stand; hero attack foe")
        assert "has attacked" in prone.refusal("hero attack foe; hero stand")
        assert prone.success(f"hero stand; {ROUND}; hero attack foe") == in_10(6)


class TestCharge:
    @pytest.mark.parametrize(("at", "faces"), [([6, 4], 4), ([7, 4], 5), ([9, 4], 7), ([6, 0], 4)])
    def test_each_metre_adds_1(self, at, faces):
        assert far(foe={"at": at}).success(CHARGE) == in_10(faces)

    def test_the_bonus_stops_at_30(self):
        assert far(map={"width": 50}, hero={"speed": 40}, foe={"at": [40, 4], "defense": 53}).success(CHARGE) == in_10(
            3
        )

    def test_it_spends_movement_and_ends_adjacent_whatever_the_reach(self):
        hero = far(hero={"reach": 2}).after(f"{CHARGE} dice=1").hero
        assert (hero.at, hero.movement, hero.ap) == ((6, 4), 2, 35)

    def test_the_run_is_not_ap_and_makes_no_medium_attack(self):
        assert far.after(f"{CHARGE} ap=24 dice=5,1").foe.damage == 3

    def test_it_leaves_only_the_parry_until_the_next_turn(self):
        charged, shielded = f"{CHARGE} dice=1; next", far(hero={"items": [SHIELD]})
        assert shielded.success(f"{charged}; foe attack hero") == 1
        assert shielded.success(f"{charged}; foe attack hero parry=16") == in_10(5)
        assert "exposed" not in far.after(f"{charged}; next").hero

    def test_a_riposte_finds_the_charger_exposed(self):
        assert far.chance(f"{CHARGE} riposte=true dice=1", lambda p: p.hero.damage) == 1

    @pytest.mark.parametrize(
        ("change", "reason"),
        [
            ({"foe": {"at": [5, 4]}}, "at least 3"),
            ({"foe": {"at": [10, 4]}}, "7 squares of movement, and hero has 6"),
            ({"map": {"walls": [[4, 4]]}}, "a wall"),
            ({"bystander": other(4, 4)}, "bystander is in the way"),
            ({"hero": {"ap": 14}}, "15 AP, and hero has 14"),
        ],
    )
    def test_what_is_refused(self, change, reason):
        assert reason in far(**change).refusal(CHARGE)

    def test_it_takes_a_melee_weapon(self):
        assert "melee" in far(hero={"items": [BOW]}).refusal(f"{CHARGE} with=bow")


class TestJumpAttack:
    def test_it_adds_10_free_ap_that_count_toward_a_medium_attack(self):
        assert near.success(JUMP) == in_10(6)
        position = near.after(f"{JUMP} dice=5,6,6")
        assert (position.foe.damage, position.hero.ap, position.hero.at) == (14, 35, (3, 4))
        assert (position.hero.movement, position.hero.conditions) == (5, ["exposed"])

    def test_it_covers_half_of_speed_and_clears_creatures(self):
        assert near(foe={"at": [6, 4]}, bystander=other(3, 4)).after(f"{JUMP} dice=1").hero.at == (5, 4)
        assert "at most 3" in far(hero={"speed": 7}).refusal(JUMP)

    def test_the_landing_can_be_chosen(self):
        assert near.after(f"{JUMP} to=4,3 dice=1").hero.at == (4, 3)
        assert "not beside" in near.refusal(f"{JUMP} to=1,4")

    def test_what_is_refused(self):
        assert "no gap" in duel.refusal(JUMP)
        assert "at least 15" in near.refusal(f"{JUMP} ap=5")
        assert "wall" in near(foe={"at": [5, 4]}, map={"walls": [[3, row] for row in range(9)]}).refusal(JUMP)
        assert "and hero has 1" in near.refusal("hero move to=0,4; hero move to=0,1; " + JUMP)
