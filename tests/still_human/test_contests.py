"""Trip, Disarm, Push and Taunt."""

import pytest

from tests.still_human.arena import AXE, ROUND, SHIELD, SWORD, contest, duel, held, log, offer, other, stowed

armed = duel(foe={"items": [SWORD]})
each_maneuver = pytest.mark.parametrize("command", ["hero trip foe", "hero disarm foe", "hero push foe"])


@each_maneuver
class TestEveryContest:
    def test_each_side_rolls_the_better_of_body_and_quickness(self, command):
        sides = armed(hero={"body": 40, "quickness": 5}, foe={"body": 10, "quickness": 25})
        assert sides.success(command) == contest(15)

    @pytest.mark.parametrize(("size", "lead"), [("small", 20), ("tiny", 20), ("large", -20), ("huge", -20)])
    def test_the_larger_side_has_20(self, command, size, lead):
        assert armed(foe={"size": size}).success(command) == contest(lead)

    @pytest.mark.parametrize(("items", "left"), [([SHIELD, SWORD], 35), ([stowed(SWORD)], 40)])
    def test_a_tie_loses_a_base_attacks_ap_and_nothing_else(self, command, items, left):
        position = armed(hero={"items": items}).after(f"{command} dice=50,50")
        assert (position.hero.ap, position.foe.at, position.foe.conditions, position.ground) == (left, (3, 4), [], {})

    def test_neither_of_two_equals_has_it(self, command):
        assert "size" not in log(armed, command)

    def test_totals_can_be_called(self, command):
        assert (armed.success(f"{command} totals=131,130"), armed.success(f"{command} totals=7,8")) == (1, 0)

    def test_it_needs_reach_and_ap(self, command):
        assert "reach" in armed(foe={"at": [4, 4]}).refusal(command)
        assert "15 AP, and hero has 14" in armed(hero={"ap": 14}).refusal(command)


@pytest.mark.parametrize(("maneuver", "legs", "two_hands"), [("trip", 20, 0), ("push", 20, 0), ("disarm", 0, 20)])
@pytest.mark.parametrize(("who", "sign"), [("hero", 1), ("foe", -1)])
def test_legs_and_two_hands_help_either_side_in_their_own_maneuvers(maneuver, legs, two_hands, who, sign):
    command = f"hero {maneuver} foe"
    assert armed(**{who: {"legs": 8}}).success(command) == contest(sign * legs)
    assert armed(**{who: {"items": [{**SWORD, "hands": 2}]}}).success(command) == contest(sign * two_hands)
    assert armed(**{who: {"items": [{**AXE, "hands": 1}]}}).success(command) == contest(0)


def test_trip_knocks_prone():
    assert duel.after("hero trip foe dice=2,1").foe.conditions == ["prone"]


def test_disarm_drops_one_weapon_at_the_targets_feet():
    position = duel(foe={"items": [SWORD, {**SWORD, "id": "dirk"}]}).after("hero disarm foe item=dirk dice=2,1")
    assert (position.ground, position.foe.in_hand) == ({"dirk": (3, 4)}, ["sword"])
    assert "no weapon" in duel(foe={"items": [SHIELD]}).refusal("hero disarm foe")


class TestPush:
    @pytest.mark.parametrize(
        ("change", "at"),
        [
            ({"hero": {"str_bonus": 19}}, (6, 4)),
            ({"hero": {"str_bonus": 4}}, (3, 4)),
            ({"foe": {"at": [3, 3]}}, (5, 1)),
            ({"hero": {"str_bonus": 99}}, (13, 4)),
            ({"map": {"walls": [[5, 4]]}}, (4, 4)),
            ({"bystander": other(5, 4)}, (4, 4)),
        ],
    )
    def test_it_goes_a_fifth_of_strength_until_something_stops_it(self, change, at):
        foe = duel(**change).after("hero push foe dice=2,1").foe
        assert (foe.at, foe.damage) == (at, 0)

    @pytest.mark.parametrize("change", [{"hero": {"str_bonus": 4}}, {"map": {"walls": [[4, 4]]}}])
    def test_the_menu_says_when_it_would_move_nobody(self, change):
        futile = offer(duel(**change), "hero push foe")
        assert futile.legal
        assert "moves nobody" in futile.cost
        assert offer(duel, "hero push foe").cost == "15 AP"


class TestTaunt:
    TAUNTED = "hero taunt foe dice=2,1; next"
    crowd = duel(friend=other(4, 4, side="us"))

    def test_persuasion_must_beat_mind_at_any_distance_and_for_no_ap(self):
        wits = duel(hero={"persuasion": 30, "mind": 90}, foe={"mind": 20, "persuasion": 90, "at": [12, 0]})
        assert wits.chance("hero taunt foe", lambda p: "taunted" in p.foe and p.hero.ap == 50) == contest(10)

    @pytest.mark.parametrize("hostility", ["attack friend", "grab friend", "push friend", "taunt friend"])
    def test_the_target_can_aim_only_at_the_taunter(self, hostility):
        assert "only at hero" in self.crowd.refusal(f"{self.TAUNTED}; foe {hostility}")
        assert self.crowd.success(f"{self.TAUNTED}; foe {hostility.replace('friend', 'hero')}") > 0

    def test_nor_can_it_sweep_or_riposte_at_others(self):
        assert "only at hero" in self.crowd.refusal(f"{self.TAUNTED}; foe sweep hero,friend")
        assert "only at hero" in self.crowd.refusal(f"{self.TAUNTED}; next; friend attack foe riposte=true")

    @pytest.mark.parametrize("cost", ["free", "5"])
    def test_nor_aim_a_hostile_effect_at_them(self, cost):
        assert "only at hero" in self.crowd.refusal(f"{self.TAUNTED}; foe effect friend damage=1 cost={cost}")
        assert self.crowd.after(f"{self.TAUNTED}; foe effect friend modifier=1 to=attack cost={cost}").friend.effects

    def test_only_an_effect_that_costs_ap_is_an_attack(self):
        assert "has attacked" in duel.refusal("hero effect foe damage=1 cost=5; hero taunt foe")
        assert duel.after("hero effect foe damage=1 cost=free; hero taunt foe dice=1,1").hero.ap == 50
        assert duel.after("hero taunt foe dice=1,1; hero effect foe damage=1 cost=free").foe.damage == 1
        assert duel.after("hero taunt foe dice=1,1; hero effect hero damage=1").hero.ap == 40

    def test_it_ends_as_the_taunters_turn_starts(self):
        assert "taunted" in self.crowd.after(f"{self.TAUNTED}; next").foe
        assert "taunted" not in self.crowd.after(f"{self.TAUNTED}; {ROUND}").foe

    @pytest.mark.parametrize("hostility", ["attack", "trip", "push", "crush", "choke", "sweep"])
    def test_it_shares_no_turn_with_an_attack(self, hostility):
        assert "has taunted" in held.refusal(f"hero taunt foe; hero {hostility} foe")
        assert "has attacked" in held.refusal(f"hero {hostility} foe; hero taunt foe")

    def test_there_is_one_each_turn(self):
        assert "already" in duel.refusal("hero taunt foe; hero taunt foe")
        assert duel.success(f"hero taunt foe; {ROUND}; hero taunt foe") == contest(0)
