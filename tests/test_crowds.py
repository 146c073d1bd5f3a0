"""Many creatures at once: their names, their initiative, and passing over those who are out."""

import pytest

import tussle
from tussle.fight.situation import beaten_sides


def pack(*wolves, ruleset="pf1"):
    hero = {"id": "hero", "name": "Hero", "side": "party", "hp": 30, "initiative": 30}
    combatants = [hero, *({"name": "Wolf", "side": "pack", "hp": 13, **wolf} for wolf in wolves)]
    return tussle.load({"ruleset": ruleset, "combatants": combatants}, seed=1)


def names(fight):
    return [one["name"] for one in fight.setup["combatants"].values()]


def test_namesakes_are_numbered_as_their_ids_are_and_keep_their_numbers():
    fight = pack({"id": "wolf"}, {"id": "wolf-2"}, {"id": "wolf-7"})
    assert names(fight) == ["Hero", "Wolf 1", "Wolf 2", "Wolf 7"]
    fight.run("remove wolf; add wolf like=wolf-2 count=2")
    assert names(fight) == ["Hero", "Wolf 2", "Wolf 7", "Wolf 3", "Wolf 4"]


def test_a_number_never_repeats_a_name_that_was_written():
    assert names(pack({"id": "a"}, {"id": "b"}, {"id": "c", "name": "Wolf 2"})) == [
        "Hero",
        "Wolf 1",
        "Wolf 3",
        "Wolf 2",
    ]


def test_a_number_does_not_tell_of_a_hidden_namesake():
    fight = pack({"id": "lurker", "hidden": True}, {"id": "scout"})
    assert fight.setup["combatants"]["scout"]["name"] == "Wolf"
    fight.run("set lurker hidden=false")
    assert names(fight) == ["Hero", "Wolf 2", "Wolf 1"]


def scattered():
    """The order is wolf, hero, wolf-2, cleric, wolf-3."""
    ids = ("wolf", "hero", "wolf-2", "cleric", "wolf-3")
    combatants = [
        {"id": name, "side": "pack" if "wolf" in name else "party", "hp": 9, "initiative": 9 - place}
        for place, name in enumerate(ids)
    ]
    return tussle.load({"ruleset": "pf1", "combatants": combatants}, seed=1)


def test_a_side_gathers_around_its_turn_so_that_nobody_acts_twice():
    fight = scattered()
    fight.run("next; next; set wolf-3 initiative=group")
    state = fight.state
    assert state["order"] == ["hero", "wolf", "wolf-2", "wolf-3", "cleric"]
    assert (state["round"], state["turn"]) == (1, "wolf-2")


@pytest.mark.parametrize("hidden", [False, True])
def test_a_group_of_newcomers_rolls_initiative_once(hidden):
    fight = scattered()
    reveals = "; set rat hidden=false; set rat-2 hidden=false; set rat-3 hidden=false"
    reports = fight.run(f"add rat hp=2 count=3 initiative=group hidden={hidden}" + reveals * hidden)
    assert sum(event["type"] == "rolled" for report in reports for event in report.events) == 1
    assert "rat rat-2 rat-3" in " ".join(fight.state["order"])


def test_the_downed_are_skipped_only_when_asked_and_the_dying_still_roll():
    fight = scattered()
    fight.run("set hero hp=-2; set wolf-2 hp=-50; next")
    assert fight.state["turn"] == "hero"
    fight.undo()
    (report,) = fight.run("next skip=down dice=1")
    assert (fight.state["turn"], fight.state["combatants"]["hero"]["hp"]) == ("cleric", -3)
    assert "skip=down" in report.command
    fight.undo()
    assert fight.state["turn"] == "wolf"


def test_skipping_ends_when_everybody_is_down():
    fight = pack({"id": "wolf"})
    fight.run("set hero hp=-50; set wolf hp=-50; next skip=down")
    assert fight.state["turn"] == "wolf"


def test_a_side_plays_past_the_downed_but_only_for_one_round():
    fight = scattered()
    fight.run("set hero hp=-50; set cleric hp=-50; wolf auto through=side skip=down")
    assert (fight.state["round"], fight.state["turn"]) == (2, "wolf")


def test_a_side_is_beaten_when_its_last_one_is_out():
    fight = scattered()
    fight.run("set hero hp=-2")
    assert beaten_sides(fight.setup, fight.state) == []
    fight.run("set cleric gain=bound")
    assert beaten_sides(fight.setup, fight.state) == ["party"]


def test_a_negative_amount_neither_wounds_twice_nor_heals_past_the_most():
    fight = scattered()
    with pytest.raises(tussle.BadInput, match="heal: must be at least 0"):
        fight.run("set hero heal=-50")
    fight.run("set hero damage=3; set hero damage=-50")
    assert fight.state["combatants"]["hero"]["hp"] == 9
