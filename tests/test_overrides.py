import re

import pytest

from tests.elemental_d6.arena import FIGHTER
from tests.support import Arena, in_20
from tussle import BadInput

SHEET = {"hp": 30, "items": [{"id": "knife", "damage": "1d4", "hp": 4}]}
trio = Arena(
    "sagas",
    {
        "a": {**SHEET, "at": [2, 2], "initiative": 20},
        "b": {**SHEET, "at": [3, 2], "initiative": 15},
        "c": {**SHEET, "at": [3, 3], "initiative": 10},
    },
    map={"width": 9, "height": 6, "walls": [[5, 2]]},
)


def after(commands, arena=trio):
    fight = arena.fight()
    fight.run(commands)
    return fight.state


def test_set_changes_the_state():
    b = after("set b hp=12 damage=5 heal=1 at=7,4 gain=prone,shaken track=3; set b lose=prone")["combatants"]["b"]
    assert (b["hp"], b["at"], b["conditions"], b["track"]) == (8, [7, 4], ["shaken"], 3)
    assert after("set b hp=0; set b heal=99")["combatants"]["b"]["hp"] == 30


def test_set_changes_a_sheet_or_an_option():
    assert trio.success("set b defense=18; set a BAB=2 str=14; a attack b") == in_20(7)
    assert trio.success("set options unarmed_bonus=1; a choke b") == in_20(12)
    assert trio.success("set a feats=Advanced-Combat-Maneuver; a trip b") == in_20(10)


def test_a_named_modifier_lasts_for_one_roll_for_some_rounds_or_for_good():
    again = "a attack b dice=1; next; next; next; a attack b"
    assert trio.success("set a modifier=bless:+3 once=true; a attack b") == in_20(14)
    assert trio.success(f"set a modifier=bless:+3 once=true; {again}") == in_20(11)
    assert trio.success(f"set a modifier=bless:+3 rounds=1; {again}") == in_20(11)
    assert trio.success(f"set a modifier=bless:+3; {again}") == in_20(14)
    assert trio.success("set b modifier=wall:+3 to=defense; set b lose=wall; a attack b") == in_20(11)


def test_replacing_conditions_leaves_named_modifiers_alone():
    assert trio.success("set a modifier=bless:+3 gain=shaken; set a conditions=none; a attack b") == in_20(14)


def test_set_takes_and_ends_holds_and_moves_items():
    state = after("set a holds=b with=pin item=knife")
    assert (state["combatants"]["b"]["conditions"], state["combatants"]["a"]["items"]["knife"]["hands"]) == (
        ["flat-footed", "pinned"],
        1,
    )
    assert after("set a holds=b; set a holds=none")["holds"] == after("set a holds=b; set b at=8,5")["holds"] == []


def test_set_changes_the_order_and_the_turn():
    state = after("set c initiative=17; set b turn=true")
    assert (state["order"], state["turn"]) == (["a", "c", "b"], "b")


def test_add_brings_in_several_side_by_side_in_their_place_in_the_order():
    state = after("add orc like=b count=3 at=7,1 initiative=12 hp=9; next; next")
    assert (state["order"], state["turn"]) == (["a", "b", "orc", "orc-2", "orc-3", "c"], "orc")
    places = [state["combatants"][name]["at"] for name in ("orc", "orc-2", "orc-3")]
    assert len(set(map(tuple, places))) == 3
    assert all(abs(x - 7) + abs(y - 1) <= 1 for x, y in places)
    assert (state["combatants"]["orc-3"]["hp"], list(state["combatants"]["orc"]["items"])) == (9, ["knife"])


def test_the_hidden_take_no_part_until_they_arrive():
    ambush = trio(c={"hidden": True, "at": [4, 2]})
    assert after("next; next", ambush)["round"] == 2
    assert ambush.after("a shove b dice=10,1").b.x == 4
    assert "c" in ambush.refusal("a attack c")
    assert after("set c hidden=false", ambush)["order"] == ["a", "b", "c"]


def test_removing_the_last_creature_on_its_turn_starts_the_next_round():
    state = after("next; next; remove c")
    assert (state["turn"], state["round"], list(state["combatants"])) == ("a", 2, ["a", "b"])


def test_removing_a_creature_ends_its_holds_and_its_timed_effects_still_end():
    assert after("a grab b dice=20; remove a")["combatants"]["b"]["conditions"] == []
    tricked = "a dirty-trick c effect=shaken dice=10; next; remove a; next"
    assert after(tricked)["combatants"]["c"]["conditions"] == ["shaken"]
    assert after(f"{tricked}; next")["combatants"]["c"]["conditions"] == []


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("set", "name a combatant"),
        ("set b", "say what to set"),
        ("set bb hp=1", "did you mean 'b'"),
        ("set b helth=1", "unknown key for set"),
        ("set b gain=pron", "did you mean 'prone'"),
        ("set b at=5,2", "a wall leaves no room"),
        ("set b bab=high", "expected a whole number"),
        ("set b modifier=bless", "NAME:NUMBER"),
        ("set a holds=b; set b lose=grappled", "because of a hold"),
        ("add orc at=1,1", "'hp' is missing"),
        ("add orc hp=5", "say where"),
        ("add orc hp=5 at=1,1 count=500", "past the limit"),
        ("remove b; set b hp=1", "unknown combatant"),
    ],
)
def test_a_bad_override_is_named_and_changes_nothing(command, message):
    fight = trio.fight()
    before = fight.state, fight.setup
    with pytest.raises(BadInput, match=re.escape(message)):
        fight.run(command)
    assert (fight.state, fight.setup) == before


def test_removing_the_last_in_a_round_plays_what_others_declared_and_not_its_own():
    monks = {name: {**FIGHTER, "at": [2, row], "initiative": -row} for row, name in enumerate("abc")}
    fight = Arena("elemental-d6", monks).fight()
    fight.run("a declare wait; a declare move to=4,0; c declare wait; c declare move to=4,2; next; next")
    (removal,) = fight.run("remove c")
    assert [(event["who"], event["to"]) for event in removal.events if event["type"] == "moved"] == [("a", [4, 0])]


def test_a_sheet_can_start_in_a_hold_other_than_the_main_one():
    knife = {"id": "knife", "hands": 1, "damage": "1d4"}
    sheets = {"rogue": {"hp": 9, "items": [knife], "holds": ["mark"]}, "mark": {"hp": 9, "conditions": ["captured"]}}
    fight = Arena("d35", sheets, addons=["capture"], map=None).fight()
    assert [hold["kind"] for hold in fight.state["holds"]] == ["capture"]
    fight.run("remove rogue")
    assert "captured" not in fight.state["combatants"]["mark"]["conditions"]


@pytest.mark.parametrize("host", ["d35", "pf1"])
def test_a_sheet_that_is_captured_and_pinned_is_in_every_hold_that_this_takes(host):
    rogue = {"hp": 9, "items": [{"id": "knife", "hands": 1, "damage": "1d4", "light": True}], "holds": ["mark"]}
    sheets = {"rogue": rogue, "mark": {"hp": 9, "conditions": ["captured", "pinned"]}}
    fight = Arena(host, sheets, addons=["capture"], map=None).fight()
    assert {hold["kind"] for hold in fight.state["holds"]} == {"capture", "grapple", "pin"}
    fight.run("remove rogue")
    assert fight.state["combatants"]["mark"]["conditions"] == []
