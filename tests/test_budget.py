"""Movement as a budget in the d20 games: following a push, and overrunning."""

import pytest

from tests.sagas.arena import FOE, HERO, friend, nowhere
from tests.support import Arena, in_20

WON = {"sagas": "dice=20,1,1", "pf1": "dice=20", "d35": "dice=20,1"}
LOST = {"sagas": "dice=1", "pf1": "dice=1", "d35": "retaliate=false dice=1,20"}
PUSH = {"sagas": "shove", "pf1": "bull-rush", "d35": "bull-rush"}
_SHARED = ("side", "at", "initiative", "hp", "bab", "str", "reactions")

every_game = pytest.mark.parametrize("game", WON)


def lane(game, hero_at=3, **hero):
    """The foe is at 4,4. Any push that is won goes three squares or more."""
    sheets = {
        name: {key: sheet[key] for key in _SHARED if key in sheet} for name, sheet in (("hero", HERO), ("foe", FOE))
    }
    return Arena(game, sheets, map={"width": 20, "height": 9})(hero={"at": [hero_at, 4], **hero})


def follow(game):
    return f"hero {PUSH[game]} foe follow=true distance=3 {WON[game]}"


class TestFollowing:
    @every_game
    def test_it_uses_what_a_move_has_left(self, game):
        assert lane(game, 2).after(f"hero move to=3,4; {follow(game)}").hero.x == 6
        assert lane(game, 1, speed=4).after(f"hero move to=3,4; {follow(game)}").hero.x == 5

    @every_game
    def test_or_else_the_move_action(self, game):
        after = lane(game).after(follow(game))
        assert (after.hero.x, after.hero.actions) == (6, ["swift"])

    @pytest.mark.parametrize("game", ["sagas", "pf1"])
    def test_with_none_left_the_target_goes_alone(self, game):
        after = lane(game, 0, speed=3).after(f"hero move to=3,4; {follow(game)}")
        assert (after.hero.x, after.foe.x) == (3, 7)

    def test_a_charge_leaves_movement_and_a_move_action_adds_to_that(self):
        near, far = (lane("sagas", 0, speed=speed).after(f"{follow('sagas')} charge=true") for speed in (6, 4))
        assert (near.hero.x, near.hero.actions) == (6, ["move", "swift"])
        assert (far.hero.x, far.hero.actions) == (6, ["swift"])
        fallen = lane("sagas", 0, speed=4, conditions=["prone"])
        assert fallen.after(f"hero stand; {follow('sagas')} charge=true").hero.x == 4

    def test_the_odd_diagonal_of_a_move_carries_over(self):
        """Diagonals cost 1, 2, 1, 2, so of a speed of 5 there are three: one walked, and two followed."""
        arena = lane("pf1", speed=5)(hero={"at": [2, 2]})
        assert arena.after(f"hero move to=3,3; {follow('pf1')}").hero.at == (5, 5)

    @every_game
    def test_what_is_left_cannot_be_walked(self, game):
        assert "move action" in lane(game, 2).refusal(f"hero move to=3,4; {follow(game)}; hero move to=5,5")

    @every_game
    def test_nothing_is_left_for_the_next_turn(self, game):
        script = "hero move to=3,4; next; next; set hero gain=prone; hero stand; hero overrun foe"
        assert "none left" in lane(game, 2).refusal(script)


@every_game
class TestOverrun:
    def test_it_is_part_of_a_move_that_can_go_on(self, game):
        through = f"hero move to=3,4; hero overrun foe {WON[game]}"
        assert lane(game, 2).after(f"{through}; hero move to=8,4").hero.x == 8
        assert "the 3 that hero has left" in lane(game, 2).refusal(f"{through}; hero move to=9,4")

    def test_a_large_creature_covers_no_more_than_its_speed(self, game):
        big, through = lane(game, 2, size="large"), f"hero overrun foe {WON[game]}"
        assert big.after(f"{through}; hero move to=8,4").hero.x == 8
        assert "has left" in big.refusal(f"{through}; hero move to=9,4")

    def test_it_runs_up_to_its_target(self, game):
        assert lane(game, 0).after(f"hero overrun foe {WON[game]}").hero.x == 5
        assert "takes 5 squares" in lane(game, 0, speed=4).refusal("hero overrun foe")

    def test_a_failure_ends_the_move_in_front(self, game):
        assert lane(game, 0).after(f"hero overrun foe {LOST[game]}").hero.x == 3
        assert "move action" in lane(game, 0).refusal(f"hero overrun foe {LOST[game]}; hero move to=2,4")

    def test_standing_up_leaves_no_movement_for_it(self, game):
        fallen = lane(game, conditions=["prone"])
        assert "none left" in fallen.refusal("hero stand; hero overrun foe")
        assert "none left" in nowhere(fallen).refusal("hero stand; hero overrun foe")

    def test_difficult_ground_counts(self, game):
        assert "takes 3 squares" in lane(game, speed=2)(map={"difficult": [[5, 4]]}).refusal("hero overrun foe")

    def test_it_passes_allies_and_stops_short_of_them(self, game):
        crowded = lane(game, 1)(ally={"side": "blue", "hp": 9, "at": [3, 4]})
        assert crowded.after(f"hero overrun foe {WON[game]}").hero.x == 5
        assert crowded.after(f"hero overrun foe {LOST[game]}").hero.x == 2
        assert "ally is in the way" in crowded(ally={"side": "red"}).refusal("hero overrun foe")
        assert "ally is in the way" in crowded(ally={"at": [5, 4]}).refusal("hero overrun foe")

    def test_a_hazard_on_the_way_is_entered_or_bars_it(self, game):
        fire, pit = ({"at": [2, 4], "name": "hazard", **keys} for keys in ({"damage": "3"}, {"condition": "prone"}))
        assert lane(game, 1)(map={"hazards": [fire]}).after(f"hero overrun foe {WON[game]}").hero.damage == 3
        assert "a hazard is in the way" in lane(game, 1)(map={"hazards": [pit]}).refusal("hero overrun foe")


@pytest.mark.parametrize(("game", "farthest"), [("sagas", 12), ("pf1", 12)])
def test_the_rest_of_a_charge_can_be_walked(game, farthest):
    """Sagas charges at its speed and still has a move action. Pathfinder charges at twice its speed."""
    through = f"hero overrun foe charge=true {WON[game]}"
    assert lane(game, 0).after(f"{through}; hero move to={farthest},4").hero.x == farthest
    assert "has left" in lane(game, 0).refusal(f"{through}; hero move to={farthest + 1},4")


def test_a_sagas_charge_overruns_through_an_ally():
    assert lane("sagas", 0)(ally=friend(3, 4)).success("hero overrun foe charge=true") == in_20(15)


def test_a_move_cannot_go_on_after_another_action():
    script = "hero overrun foe avoid=true; hero attack foe dice=1; hero move to=6,4"
    assert "move action" in lane("d35").refusal(script)


@pytest.mark.parametrize("game", ["sagas", "pf1"])
def test_an_option_makes_getting_past_free(game):
    free = lane(game, conditions=["prone"])(options={"overrun_uses_movement": False})
    assert free.after(f"hero stand; hero overrun foe {WON[game]}").hero.x == 5
    assert "reach" in free(hero={"at": [2, 4]}).refusal("hero stand; hero overrun foe")
