"""Where two rules meet: ways round obstacles, the order of wishes, holds, the rooted and the downed."""

import pytest

from tests.arenas import log
from tests.elemental_d6.arena import (
    ATTACKS,
    GRABBED,
    HELD,
    PINNED,
    STAFF,
    arena,
    armed,
    at_least,
    bystander,
    earning,
    far,
)

RANGED = "hero maneuver foe with=gale"


class TestFindingAWay:
    def test_a_reposition_goes_round_the_attacker_at_a_point_a_hex(self):
        """From 4,4 by 3,3 and 2,3 to 2,4."""
        assert arena.after(earning(3, "reposition:9 to=2,4")).foe.at == (2, 4)
        assert arena.after(earning(2, "reposition:9 to=2,4")).foe.at in [(2, 3), (2, 5)]

    def test_and_round_walls_and_creatures(self):
        assert arena(map={"walls": [[5, 4]]}).after(earning(3, "reposition:3 to=6,4")).foe.at == (6, 4)
        assert arena(third=bystander([5, 4])).after(earning(3, "reposition:3 to=6,4")).foe.at == (6, 4)

    def test_a_ranged_one_goes_only_straight(self):
        assert far(map={"walls": [[9, 4]]}).after(earning(9, "reposition:9 to=10,4", RANGED)).foe.x == 8

    def test_an_item_finds_its_way(self):
        assert armed.after(earning(5, "knock-away:3 to=2,4")).ground == {"staff": (2, 4)}

    def test_a_grapple_finds_a_way_for_both(self):
        after = arena(map={"walls": [[6, 4]]}).after(earning(9, "grab,move:8 to=8,4"))
        assert (after.foe.at, after.hero.at, after.hero.holds) == ((8, 4), (7, 4), ["foe"])

    def test_a_hex_with_no_way_to_it_is_headed_for(self):
        assert arena(map={"walls": [[7, 4]]}).after(earning(5, "reposition:5 to=7,4")).foe.x == 6

    def test_only_the_hexes_that_are_moved_are_paid_for(self):
        script = earning(5, "reposition:5,impact:6")
        assert "buys impact ×3" in log(arena(map={"walls": [[7, 4]]}), script)

    @pytest.mark.parametrize("wish", ["reposition:2", "knock-away:2"])
    def test_one_that_goes_nowhere_is_passed_over(self, wish):
        cornered, script = armed(map={"walls": [[5, 4]]}), earning(3, f"{wish},grab-item")
        assert cornered.after(script).hero.in_hand == ["staff"]
        assert "passed over: there is no open way" in log(cornered, script)

    def test_a_pull_goes_round_somebody_on_the_line(self):
        crowded = arena(foe={"at": [4, 5]}, third=bystander([4, 4]))
        assert crowded.after(earning(2, "trip,pull", RANGED)).foe.at == (3, 5)

    def test_a_table_is_offered_no_hex_off_the_map(self):
        corner = arena(hero={"at": [1, 0]}, foe={"at": [0, 0]})
        assert set(corner.fight().submit(earning(2, "reposition:2")).prompt.options) == {"0,1", "1,1", "0,2", "1,2"}


class TestTheRooted:
    rooted = far(foe={"conditions": ["rooted"]})

    def test_nothing_moves_them(self):
        assert "rooted and cannot be moved" in self.rooted.refusal(earning(3, "reposition", RANGED))
        assert self.rooted.after(earning(3, "trip,pull", RANGED)).foe.x == 7
        assert self.rooted(foe={"at": [4, 4]}).after(earning(3, "grab,move")).foe.x == 4
        assert self.rooted.after("hero effect foe push=2").foe.x == 7

    def test_an_option_tears_them_free(self):
        foe = self.rooted(options={"rooted_can_be_moved": True}).after(earning(1, "reposition", RANGED)).foe
        assert (foe.x, foe.conditions) == (8, [])

    def test_rooting_them_again_costs_nothing(self):
        assert "prone" in self.rooted.after(earning(3, "root,trip", RANGED)).foe


class TestWishes:
    def test_one_that_needs_another_waits_for_it_and_keeps_its_place(self):
        told = log(arena, earning(4, "impact:2,trip,grab,reposition"))
        assert told.index("buys trip") < told.index("buys impact ×2") < told.index("buys grab")
        assert "buys reposition" not in told
        assert "pinned" in arena.after(f"{HELD}; {earning(4, 'pin,maintain')}").foe
        assert arena(foe={"at": [5, 4]}).after(earning(3, "grab,pull,trip", RANGED)).hero.holds == ["foe"]

    def test_the_default_keeps_a_hold_or_escapes_one(self):
        assert arena.chance(f"{HELD}; hero maneuver foe", lambda p: p.hero.holds) == at_least(1)
        assert arena.chance(f"{HELD}; hero maneuver foe", lambda p: "prone" in p.foe) == at_least(2)
        assert arena.chance(f"{GRABBED}; foe maneuver hero", lambda p: not p.hero.holds) == at_least(1)

    @pytest.mark.parametrize(("script", "who", "default"), [(HELD, "hero", "maintain"), (GRABBED, "foe", "escape")])
    def test_and_so_does_the_prompts(self, script, who, default):
        fight = arena.fight()
        fight.run(script)
        assert fight.submit(f"{who} maneuver totals=15,10").prompt.default == default


class TestNoCost:
    free = arena(options={"trip_cost": 0, "reposition_cost": 0})

    def test_it_still_takes_a_success(self):
        assert self.free.chance("hero maneuver foe spend=trip", lambda p: "prone" in p.foe) == at_least(1)

    def test_it_leaves_the_points(self):
        after = self.free.after(earning(1, "trip,reposition:4,impact:6", then=",5"))
        assert (after.foe.x, after.foe.damage) == (8, 5)

    def test_the_menu_offers_it_with_no_points_left_and_comes_to_an_end(self):
        fight = self.free.fight()
        fight.submit("hero maneuver foe totals=11,10 to=9,4")
        assert "trip" in fight.answer("grab").prompt.options
        fight.answer("trip")
        assert fight.answer("reposition:2").prompt is None


class TestKeepingAPin:
    @pytest.mark.parametrize("maneuver", [earning(1, "trip"), earning(0, "maintain"), earning(1, "maintain")])
    def test_hold_pin_and_a_maneuver_come_in_either_order(self, maneuver):
        for first, second in ((maneuver, "hero hold-pin"), ("hero hold-pin", maneuver)):
            assert "pinned" in arena.after(f"{PINNED}; next; {first}; {second}; next").foe

    def test_without_either_the_hold_ends_with_the_turn(self):
        assert arena.after(f"{PINNED}; next; {earning(1, 'trip')}; next").foe.conditions == ["prone"]

    def test_or_at_once_if_hold_pin_could_not_keep_it(self):
        strict = arena(options={"pin_needs_check": True})
        assert strict.after(f"{PINNED}; next; {earning(0, 'maintain')}").hero.holds == []


class TestTwoHands:
    smith = arena(hero={"attacks": [*ATTACKS, {"id": "smash", "attack": "20", "damage": "9", "item": "maul"}]})

    def test_a_hold_takes_one_of_them(self):
        script = f"{earning(1, 'grab')}; hero draw maul; next; next; hero attack foe with=smash"
        assert "takes 2 hands" in self.smith(hero={"items": [{"id": "maul", "grip": 2}]}).refusal(script)

    def test_also_a_hold_that_the_fight_starts_with(self):
        wielding = self.smith(hero={"items": [{"id": "maul", "hands": 2}]})
        assert wielding.success("hero attack foe with=smash") == 1
        assert "takes 2 hands" in wielding(hero={"holds": ["foe"]}).refusal("hero attack foe with=smash")


def test_a_push_by_an_effect_ends_a_hold_even_if_they_stay_adjacent():
    crowded = arena(hero={"at": [3, 3]}, third={**bystander([5, 4]), "holds": ["foe"]})
    after = crowded.after("hero effect foe push=1")
    assert (after.foe.at, after.third.holds) == ((4, 5), [])


def test_the_defence_of_the_downed_scores_nothing():
    downed = arena(foe={"hp_now": 0, "defense": {"dodge": "20", "brace": "9"}})
    assert downed.success("hero maneuver foe") == downed.success("hero effect foe attack=0 damage=1") == 1
    assert downed.fight().submit("hero attack foe").prompt is None
    assert downed(options={"downed_defend": True}).success("hero maneuver foe") == 0


@pytest.mark.parametrize("condition", ["prone", "grappled", "pinned"])
def test_what_a_condition_takes_from_a_score_is_an_option(condition):
    hampered = arena(foe={"conditions": [condition]})
    assert hampered.success("hero maneuver foe") == at_least(1)
    assert hampered(options={f"{condition}_penalty": 2}).success("hero maneuver foe") == at_least(-1)


class TestRepair:
    BROKEN = {**STAFF, "hp_now": 0, "broken": True, "profession": "carpentry"}  # noqa: RUF012
    workshop = arena(hero={"professions": ["carpentry"]}, foe={"side": "us", "items": [BROKEN]})

    def test_an_allys_item_in_reach(self):
        assert self.workshop.after("hero repair staff").foe.items["staff"] == {"hands": 1, "hp": 4, "broken": False}
        assert "cannot be staff" in self.workshop(foe={"at": [6, 4]}).refusal("hero repair staff")

    def test_of_two_with_one_name_the_damaged_one(self):
        assert self.workshop(hero={"items": [STAFF]}).after("hero repair staff").foe.items["staff"]["hp"] == 4

    def test_one_on_the_ground(self):
        fight = self.workshop.fight()
        fight.run("next; foe drop staff; next; hero repair staff")
        assert fight.state["ground"] == [{"id": "staff", "at": [4, 4], "hp": 4, "broken": False}]


def test_an_items_damage_is_reported_as_having_no_effect():
    (notice,) = arena(hero={"items": [{**STAFF, "damage": "1d8"}]}).fight().notices
    assert notice.startswith("the damage of hero's staff has no effect")


@pytest.mark.parametrize("lost", ["attack foe", "effect foe damage=1 range=1"])
def test_a_declared_action_that_is_lost_is_spent(lost):
    script = f"foe declare {lost.replace('foe', 'hero')}; hero move to=0,4; next; foe attack hero with=gale"
    assert "takes a standard action" in arena.refusal(script)
