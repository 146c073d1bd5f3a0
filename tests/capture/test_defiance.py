from fractions import Fraction

import pytest

from tests.capture.arena import MARKS_TURN, MATE, SEIZE, captured, dead, fails, struck
from tests.support import in_20

DEFY = f"{MARKS_TURN}; mark attack rogue"
IUS = ["Improved Unarmed Strike"]


def wins(edge):
    """The chance of winning opposed d20s with a modifier that is so much higher, which also wins ties."""
    if not edge:
        return Fraction(1, 2)
    return Fraction(sum(one + edge > other - (edge > 0) for one in range(20) for other in range(20)), 400)


@pytest.mark.parametrize(
    ("mark", "options", "edge"),
    [
        ({}, {}, 4),
        ({"feats": IUS}, {}, 2),
        ({"init": 4}, {}, 0),
        ({"init": 7}, {}, -3),
        ({}, {"captive_initiative_penalty": 7}, 7),
        ({"feats": IUS}, {"captive_initiative_penalty": 7}, 3),
        ({"feats": IUS, "init": 45}, {"captive_initiative_penalty": 100}, 5),
        ({"feats": IUS}, {"trained_captive_percent": 25}, 1),
    ],
)
def test_a_captor_that_has_acted_must_win_initiative(alley, mark, options, edge):
    assert alley(mark=mark, options=options).chance(DEFY, struck) == wins(edge)


def test_one_that_has_not_needs_no_check(alley):
    early = alley(mark={"initiative": 30})
    assert early.chance(f"next; {DEFY}", struck) == 1
    assert early(options={"defiance_check": "always"}).chance(f"next; {DEFY}", struck) == wins(4)
    assert alley(options={"defiance_check": "never"}).chance(DEFY, struck) == 1


def test_the_command_goes_ahead_if_the_captive_lives(alley):
    dies = wins(4) * fails(8, 22)
    assert alley.chance(DEFY, dead) == dies
    assert alley.chance(DEFY, lambda p: p.rogue.damage) == alley.success(DEFY) == (1 - dies) * in_20(11)


def test_the_capture_lasts_unless_the_blow_is_struck(alley):
    assert captured(alley.after(f"{DEFY} dice=20,1,1"))
    assert not captured(alley.after(f"{DEFY} dice=1,20,20,1"))


def test_the_strike_costs_no_action(alley):
    early = alley(mark={"initiative": 30})
    assert early.after(f"next; {DEFY} dice=20,1; next; rogue attack mark dice=10").mark.damage == 18


@pytest.mark.parametrize("command", ["next", "mark obey", "mark drop club ordered=true", "mark drop club strike=false"])
def test_what_draws_no_blow(alley, command):
    after = alley.after(f"{MARKS_TURN}; {command}")
    assert (captured(after), struck(after)) == (True, False)


def test_even_a_free_action_defies(alley):
    assert alley.chance(f"{MARKS_TURN}; mark drop club", struck) == wins(4)


def test_a_captor_can_have_a_standing_answer(alley):
    assert alley(rogue={"reactions": {"strike": False}}).chance(DEFY, struck) == 0


def test_a_refused_command_sets_nothing_off(alley):
    assert "not prone" in alley.refusal(f"{MARKS_TURN}; mark stand")


def test_obeying_is_for_captives_and_takes_the_turn(alley):
    assert "nobody's captive" in alley.refusal("next; mark obey")
    assert "standard action" in alley.refusal(f"{MARKS_TURN}; mark obey; mark attack rogue")


def test_each_captor_has_its_own_chance_until_the_captive_is_dead(alley):
    defy = f"{SEIZE}; next; mate capture mark dice=15,1; next; mark drop club"
    one = wins(4) * fails(8, 22)
    assert alley(mate=MATE).chance(defy, dead) == 1 - (1 - one) ** 2
    assert alley(mate=MATE).chance(defy, lambda p: p.mark.damage == 24) == (wins(4) - one) * wins(4)


def test_a_captor_has_acted_once_its_turn_has_come(alley):
    patient = alley(options={"waiting_defies": False})
    assert patient.chance(f"{MARKS_TURN}; mark ready drop club; next; mark trigger", struck) == wins(4)


@pytest.mark.parametrize("waiting", ["delay", "ready drop club"])
def test_waiting_is_defiance_unless_ruled_otherwise(alley, waiting):
    assert alley.chance(f"{MARKS_TURN}; mark {waiting}", struck) == wins(4)
    assert alley(options={"waiting_defies": False}).chance(f"{MARKS_TURN}; mark {waiting}", struck) == 0


def test_the_menu_counts_the_blow_against_a_move_whose_destination_is_open(alley):
    fight = alley.fight()
    fight.run(MARKS_TURN)
    chances = {offer.action: offer.chance for offer in fight.actions()}
    assert chances["move"] == chances["delay"] < 1 - wins(4) / 2


def test_a_captive_that_gets_away_with_delaying_waits_for_one_round(alley):
    assert alley.after(f"{MARKS_TURN}; mark delay strike=false").round == 2


def test_a_command_whose_square_the_captor_steps_into_comes_to_nothing(alley):
    after = alley.after(f"{MARKS_TURN}; mark move to=3,1 dice=1,20,20")
    assert (after.rogue.at, after.mark.at) == ((3, 1), (3, 2))
