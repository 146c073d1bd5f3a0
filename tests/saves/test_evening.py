"""A whole evening: four characters, one a caster, against six, with cover, a pit, a delay, an undo and a restart."""

import json

import pytest

import tussle

GAMES = {
    "sagas": {"defense": "defense", "push": "shove", "hold": "grab", "cover": 5},
    "pf1": {"defense": "ac", "push": "bull-rush", "hold": "grapple", "cover": 4},
}


def ambush(ruleset):
    def one(name, side, at, initiative, hp, **more):
        sheet = {"id": name, "side": side, "at": at, "initiative": initiative, "hp": hp, "bab": 4}
        return {**sheet, GAMES[ruleset]["defense"]: 14, **({"threshold": 99} if ruleset == "sagas" else {}), **more}

    bow = [{"id": "bow", "hands": 2, "damage": "1d8", "range": 20}]
    sword = [{"id": "sword", "hands": 1, "damage": "1d8"}]
    spells = [
        {"id": "blast", "range": 20, "damage": "4d6", "save": "reflex", "dc": 15, "on_save": "halves"},
        {"id": "mend", "range": 12, "heal": "1d8+3"},
    ]
    return {
        "ruleset": ruleset,
        "map": {
            "width": 14,
            "height": 9,
            "cover": [[10, 1]],
            "difficult": [[2, 7], [2, 8], [2, 6]],
            "hazards": [{"at": [5, 4], "name": "pit", "damage": "2d6", "condition": "prone"}],
        },
        "combatants": [
            one("knight", "party", [3, 4], 20, 40, str=16, items=sword),
            one("mage", "party", [1, 4], 19, 24, effects=spells),
            one("ranger", "party", [1, 1], 18, 30, items=bow),
            one("monk", "party", [1, 7], 17, 30),
            one("thug", "gang", [4, 4], 12, 10),
            one("archer", "gang", [11, 1], 11, 12, items=bow),
            one("cutter", "gang", [8, 6], 10, 12, items=sword),
            one("sneak", "gang", [5, 7], 9, 12),
        ],
    }


@pytest.mark.parametrize("ruleset", GAMES)
def test_an_evening(ruleset, cli, tmp_path):
    game, path = GAMES[ruleset], tmp_path / "evening.tussle"
    (encounter := tmp_path / "ambush.json").write_text(json.dumps(ambush(ruleset)))

    def run(commands, file=path, *flags):
        """Each call is a process's whole life: it opens the file, and closes it again."""
        finished = cli("run", file, commands, "--json", *flags)
        assert finished.status == 0, finished.err
        result = json.loads(finished.out)
        return result["state"], result["state"]["combatants"], " ".join(event["text"] for event in result["events"])

    # The knight pushes the thug into the pit: +7 and an 8 against CMD 14 is one square.
    dice = "8,1,6,6" if ruleset == "sagas" else "8,6,6"
    _, who, _ = run(f"knight {game['push']} thug dice={dice}; next", encounter, "--save", path, "--seed", 1)
    assert (who["thug"]["at"], "down" in who["thug"]["conditions"]) == ([5, 4], True)

    # The mage waits for the ranger, whose shot would hit but for the archer's cover.
    state, who, told = run("mage delay until=ranger; ranger attack archer dice=10; next")
    assert (state["turn"], who["archer"]["hp"], f"{game['cover']} cover" in told) == ("mage", 12, True)

    # A blast, at first on the wrong target. The cutter fails its save, and the archer makes it.
    run("mage effect knight name=blast dice=1,6,6,6,6")
    _, who, _ = run("undo; mage effect cutter,archer name=blast dice=1,20,4,4,4,4; next")
    assert [who[name]["hp"] for name in ("knight", "cutter", "archer")] == [40, -4, 4]

    # Three squares, one of them rubble, and a grapple.
    _, who, told = run(f"monk move to=4,7; monk {game['hold']} sneak dice=19; next; next")
    assert ("moves 4 squares" in told, who["monk"]["holds"]) == (True, ["sneak"])

    state, who, _ = run("archer attack ranger dice=15,7; add guard like=cutter count=2 at=12,5 initiative=5")
    assert (who["ranger"]["hp"], state["order"][-2:]) == (23, ["guard", "guard-2"])

    # The evening ends in the middle of a roll, and goes on next week.
    with tussle.load(path) as fight:
        fight.run("next; next")
        fight.submit("sneak escape", own_dice=True)
    with tussle.load(path) as fight:
        assert fight.answer("2").succeeded is False
        fight.run("next; guard move to=9,5; next; next")
        assert (fight.state["round"], fight.state["order"][:3]) == (2, ["knight", "ranger", "mage"])

    _, who, _ = run("next; ranger attack archer cover=false dice=10,5; next; mage effect ranger name=mend dice=8; next")
    assert who["ranger"]["hp"] == 30
    run("monk maintain dice=19; set sneak hp=-1; next; next; next; next; next; next; next")
    state, who, _ = run("next; next; mage effect guard,guard-2 name=blast dice=1,1,6,6,6,6")
    assert state["round"] == 3
    assert {name for name in who if "down" not in who[name]["conditions"]} == {"knight", "mage", "ranger", "monk"}
    assert "## Round 3" in cli("log", path).out
