"""Delaying and readying, in every ruleset."""

import pytest

from tests.arenas import archers, every_ruleset, log
from tests.still_human.arena import duel
from tests.support import in_20
from tussle import BadInput


def turns(arena, commands, count):
    """The round and the creature of the present turn, and of those that follow."""
    fight, seen = arena.fight(), []
    fight.run(commands)
    for _ in range(count):
        seen.append(f"{fight.state['round']}{fight.state['turn']}")
        fight.run("next")
    return " ".join(seen)


@every_ruleset
def test_a_delayed_place_is_kept(ruleset):
    arena = archers(ruleset)
    assert turns(arena, "ann delay", 5) == "1bob 1ann 1cat 2bob 2ann"
    assert turns(arena, "ann delay until=Cat", 4) == "1bob 1cat 1ann 2bob"
    assert turns(arena, "ann delay; bob delay", 4) == "1ann 1bob 1cat 2ann"
    assert turns(arena, "next; next; cat delay", 4) == "2ann 2cat 2bob 3ann"


@every_ruleset
def test_what_cannot_be_delayed(ruleset):
    assert "already acted" in archers(ruleset).refusal("ann move to=2,4; ann delay")
    assert "somebody else" in archers(ruleset).refusal("ann delay until=ann")


@pytest.mark.parametrize("ruleset", ["sagas", "pf1", "elemental-d6"])
def test_delaying_does_not_dodge_upkeep(ruleset):
    arena = archers(ruleset)(ann={"holds": ["bob"], "items": []}, bob={"at": [2, 4]})
    assert arena.after("ann delay; next").ann.holds == ["bob"]
    assert arena.after("ann delay; next; next").ann.holds == []


def test_the_start_of_a_turn_is_not_repeated():
    arena = archers("sagas")(ann={"conditions": ["choking"]})
    assert arena.after("ann delay; next").ann.track == 1
    assert arena.after("ann delay; next; next; next; next").ann.track == 2


@every_ruleset
def test_a_duration_ends_at_the_old_place(ruleset):
    arena, cast = archers(ruleset), "ann effect bob condition=prone rounds=2; next; next; next; ann delay until=cat"
    assert "prone" in arena.after(f"{cast}; next; next").bob  # to the end of round 2
    assert "prone" not in arena.after(f"{cast}; next; next; next").bob


@every_ruleset
def test_a_readied_attack_is_paid_for_once_and_made_once(ruleset):
    arena, readied = archers(ruleset), "ann ready attack bob"
    assert arena.success(f"{readied}; next; ann trigger") == arena.success("ann attack bob")
    assert "that takes" in arena.refusal(f"{readied}; ann attack bob")
    assert "no action readied" in arena.refusal(f"{readied}; next; ann trigger; ann trigger")
    assert "no action readied" in arena.refusal(f"{readied}; next; next; next; ann trigger")
    assert arena.success(f"{readied}; next; ann trigger; next; next; ann attack bob")


@every_ruleset
def test_a_trigger_moves_the_place_where_the_game_says_so(ruleset):
    arena, moves = archers(ruleset), ruleset in ("sagas", "d35", "pf1")
    later = turns(arena, "ann ready attack bob; next; next; ann trigger", 4)
    assert later == ("1cat 2bob 2ann 2cat" if moves else "1cat 2ann 2bob 2cat")
    earlier = turns(arena, "next; bob ready attack ann; next; next; bob trigger", 3)
    assert earlier == ("2ann 2cat 3bob" if moves else "2ann 2bob 2cat")


@every_ruleset
def test_a_refused_trigger_stays_readied(ruleset):
    readied = "ann ready move to=7,4; next"
    assert "in the way" in archers(ruleset).refusal(f"{readied}; ann trigger")
    assert archers(ruleset).after(f"{readied}; bob move to=8,4; ann trigger").ann.at == (7, 4)


def test_a_captive_that_may_wait_defies_only_as_it_triggers():
    arena = archers("pf1")(
        addons=["capture"], ann={"items": [{"id": "knife", "hands": 1, "damage": "1"}]}, bob={"at": [2, 4]}
    )(ann={"bab": 30}, bob={"conditions": ["imperiled"]}, options={"waiting_defies": False})
    waiting = "ann capture bob dice=19,1; next; bob delay; next; bob ready drop bow"
    assert "defies" not in log(arena, waiting)
    assert "defies" in log(arena, f"{waiting}; bob trigger")


@pytest.mark.parametrize("command", ["delay", "trigger"])
def test_what_cannot_be_readied(command):
    with pytest.raises(BadInput, match="cannot be readied"):
        archers("pf1").odds(f"ann ready {command}")


def test_a_readied_command_needs_no_target_if_there_is_only_one():
    assert archers("pf1")(cat=None).success("ann ready attack; next; ann trigger") == in_20(11)


def test_a_trigger_later_in_the_same_round_is_not_a_new_turn():
    arena = archers("sagas")(ann={"conditions": ["choking"]})
    assert arena.after("ann ready move to=2,4; next; ann trigger").ann.track == 1


@pytest.mark.parametrize("ruleset", ["d35", "pf1"])
def test_a_readied_attack_does_not_open_a_full_attack(ruleset):
    veteran = archers(ruleset)(ann={"bab": 11})
    assert "standard action" in veteran.refusal("ann ready attack bob; ann trigger dice=1; ann attack bob")


def test_an_attack_triggered_in_its_own_turn_is_that_turns_attack():
    assert "attack" in duel.refusal("hero ready attack foe; hero trigger dice=1; hero taunt foe").partition(": ")[2]
