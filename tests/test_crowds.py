"""Many creatures at once: their names, their initiative, and passing over those who are out."""

import tussle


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
