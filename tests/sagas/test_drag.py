"""Drag, with the feat and without it."""

import pytest

from tests.sagas.arena import KEEP, ROUND, duel, held, nowhere, other
from tests.srd.sums import rolls, sums
from tests.support import in_20

arena = held(hero={"at": [8, 4]}, foe={"at": [9, 4]})
DRAG = f"{KEEP}; hero drag"


def places(position):
    return position.hero.at, position.foe.at


@pytest.mark.parametrize(("speed", "die", "squares"), [(6, 4, 0), (6, 5, 3), (6, 14, 3), (6, 15, 6), (5, 5, 2)])
def test_both_go_half_speed_or_full_speed_by_a_margin_of_10(speed, die, squares):
    after = arena(hero={"speed": speed}).after(f"{DRAG} to=0,4 dice={die}")
    assert (places(after), after.hero.holds) == (((8 - squares, 4), (9 - squares, 4)), ["foe"])


@pytest.mark.parametrize(
    ("key", "hero", "foe"),
    [
        ("", (2, 4), (3, 4)),
        ("to=6,4", (6, 4), (7, 4)),
        ("to=4,0", (5, 1), (6, 2)),
        ("to=12,4", (12, 4), (11, 4)),
        ("to=8,20", (8, 8), (8, 7)),
    ],
    ids=["straight back", "no farther than asked", "diagonals at two", "past the target", "to the edge"],
)
def test_the_holder_heads_where_it_likes_with_the_target_behind(key, hero, foe):
    assert places(arena.after(f"{DRAG} {key} dice=15")) == (hero, foe)


def test_an_entangled_holder_has_half_the_speed_to_start_from():
    assert arena(hero={"conditions": ["entangled"]}).after("hero maintain dice=9; hero drag dice=20").hero.x == 8 - 3


@pytest.mark.parametrize(
    "obstacle",
    [{"map": {"walls": [[5, 4]]}}, {"map": {"thin_walls": [[[5, 4], [6, 4]]]}}, {"guard": other(5, 4)}],
)
def test_a_wall_or_a_creature_ends_the_drag_next_to_it(obstacle):
    assert places(arena(**obstacle).after(f"{DRAG} to=0,4 dice=15")) == ((6, 4), (7, 4))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"map": {"walls": [[7, 4]]}}, "wall"),
        ({"foe": {"size": "huge"}}, "size"),
        ({"hero": {"conditions": ["prone"]}}, "prone"),
        ({"hero": {"conditions": ["immobilized"]}}, "immobilized"),
        ({"hero": {"speed": 0}}, "0 squares"),
        ({"guard": other(8, 3, holds=["hero"])}, "held by guard"),
    ],
)
def test_the_holder_must_be_able_to_move_with_the_target(changes, reason):
    assert reason in arena(**changes).refusal("hero maintain dice=20; hero drag to=0,4")


def test_with_no_positions_there_is_nowhere_to_drag():
    assert "position" in nowhere(held).refusal(DRAG)


def test_a_large_target_is_dragged_only_as_far_as_it_has_room():
    tunnel = [[column, row] for column in range(7) for row in range(9) if row != 4]
    after = arena(foe={"size": "large"}, map={"walls": tunnel}).after("hero maintain dice=9; hero drag to=0,4 dice=20")
    assert (after.hero.at, after.foe.x, after.hero.holds) == ((6, 4), 7, ["foe"])


def test_the_target_may_be_set_down_in_any_adjacent_square():
    assert arena.after(f"{DRAG} to=5,4 place=4,3 dice=5").foe.at == (4, 3)


@pytest.mark.parametrize("place", ["4,3", "0,0"])
def test_but_not_in_a_wall_or_farther_off(place):
    assert arena(map={"walls": [[4, 3]]}).after(f"{DRAG} to=5,4 place={place} dice=5").foe.at == (6, 4)


def test_a_pin_goes_along():
    assert "pinned" in arena.after(f"{KEEP}; hero pin dice=3; hero drag dice=5").foe


class TestHazards:
    pit = arena(map={"hazards": [[4, 4]]})
    INTO_IT = "hero drag to=5,4 place=4,4"

    @pytest.mark.parametrize(("way", "own"), [("maneuver", 3), ("acrobatics", 2)])
    def test_the_target_gets_a_free_escape_with_4_more(self, way, own):
        assert sums(self.pit, f"{KEEP}; {self.INTO_IT} resist={way} dice=5", 1) == (own + 4, 16)

    def test_it_goes_in_only_if_that_fails(self):
        fates = self.pit.spread(f"{KEEP}; {self.INTO_IT} dice=5", lambda p: (p.foe.at, *p.foe.conditions))
        assert fates == {((6, 4),): in_20(12), ((4, 4), "grappled"): in_20(8)}

    def test_its_sheet_may_say_how_it_resists(self):
        nimble = self.pit(foe={"reactions": {"resist": "acrobatics"}, "skills": {"acrobatics": 9}})
        assert sums(nimble, f"{KEEP}; {self.INTO_IT} dice=5", 1) == (9 + 4, 16)

    def test_by_default_it_is_set_down_clear_of_them(self):
        after = arena(map={"hazards": [[6, 4]]}).after(f"{DRAG} to=5,4 dice=5")
        assert (after.foe.at != (6, 4), after.hero.holds) == (True, ["foe"])

    def test_any_square_of_a_big_target_counts(self):
        big = self.pit(foe={"size": "large"})
        assert len(rolls(big, "hero maintain dice=9; hero drag to=5,4 place=3,3 dice=9")) == 2

    def test_a_pinned_target_still_gets_its_escape(self):
        assert self.pit.after(f"{KEEP}; hero pin dice=3; {self.INTO_IT} dice=5,20").foe.conditions == []

    @pytest.mark.parametrize("condition", ["unconscious", "bound", "stunned"])
    def test_a_target_that_cannot_act_gets_none(self, condition):
        limp = self.pit(foe={"conditions": [condition]})
        assert limp.chance(f"{KEEP}; {self.INTO_IT} dice=20", lambda p: p.foe.at == (4, 4)) == 1

    def test_one_that_escapes_with_only_hazards_around_stays_where_it_was(self):
        bridge = arena(map={"hazards": [[x, y] for x in (4, 5, 6) for y in (3, 4, 5) if (x, y) != (5, 4)]})
        assert places(bridge.after(f"{DRAG} to=5,4 dice=5,20")) == ((5, 4), (9, 4))


class TestWithoutTheFeat:
    plain = duel(hero={"feats": [], "speed": 9})
    HAUL = "hero grab foe dice=10; hero drag to=0,4"

    def test_it_is_a_strength_check_against_fortitude(self):
        assert sums(self.plain(foe={"con": 14}), self.HAUL) == (2, 10 + 2)
        assert self.plain.success(self.HAUL) == in_20(13)

    @pytest.mark.parametrize(("fortitude", "chance"), [(23, 0), (3, 1)])
    def test_1_and_20_are_not_special(self, fortitude, chance):
        assert self.plain(foe={"fortitude": fortitude}).success(self.HAUL) == chance

    def test_a_swift_and_a_move_action_take_both_a_quarter_of_the_speed(self):
        after = self.plain.after(f"{self.HAUL} dice=20")
        assert (places(after), after.hero.actions) == (((3 - 9 // 4, 4), (4 - 9 // 4, 4)), [])

    def test_a_failure_costs_only_the_swift_action(self):
        after = self.plain.after(f"{self.HAUL} dice=7")
        assert (after.hero.x, after.hero.actions, after.hero.holds) == (3, ["move"], ["foe"])

    def test_the_move_action_must_be_there(self):
        assert "move action" in self.plain.refusal(f"hero move to=3,3; {self.HAUL}")

    def test_in_a_later_turn_it_follows_maintain(self):
        later = f"hero grab foe dice=10; {ROUND}"
        assert "maintain" in self.plain.refusal(f"{later}; hero drag")
        assert self.plain.after(f"{later}; {KEEP}; hero drag dice=8").hero.x == 1

    def test_a_quarter_of_6_is_not_enough_for_a_diagonal(self):
        assert "1 square" in self.plain(hero={"speed": 6}).refusal("hero grab foe dice=10; hero drag to=2,3")

    def test_a_holder_with_the_feat_may_choose_it(self):
        assert duel.after(f"{self.HAUL} haul=true dice=8").hero.x == 3 - 6 // 4


def test_the_prompt_offers_only_open_cells_on_the_map():
    fight = held(map={"walls": [[3, 2]]}).fight()
    fight.run(KEEP)
    prompt = fight.submit("hero drag").prompt
    cells = {tuple(map(int, option.split(","))) for option in prompt.options}
    assert prompt.default == "0,4"
    assert all(0 <= column < 14 and 0 <= row < 9 for column, row in cells)
    assert (3, 2) not in cells
