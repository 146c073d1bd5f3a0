"""How long a game master waits: for the `odds` command, and for the menu of actions."""

import sys
from typing import Any

from measure import TUSSLE, process, report, seconds

import tussle


def crowd() -> dict[str, Any]:
    """20 creatures on a 40×40 map with walls. The first two are adjacent, and carry a little of everything."""
    items = [
        {"id": "knife", "hands": 1, "damage": "1d4", "light": True, "hp": 4},
        {"id": "rope", "tags": ["rope"]},
        {"id": "key", "carried": "fastened"},
    ]
    sheet = {"hp": 40, "bab": 5, "str": 16, "feats": ["Advanced Combat Maneuver"], "items": items}
    places = [(20, 20), (21, 20), *((11 + 3 * (n % 6), 13 + 4 * (n // 6)) for n in range(18))]
    return {
        "ruleset": "sagas",
        "map": {"width": 40, "height": 40, "walls": [[x, y] for x in (9, 24, 33) for y in range(5, 35) if y % 5]},
        "combatants": [
            {"id": f"c{n}", "side": f"side{n % 2}", "at": at, "initiative": 30 - n, **sheet}
            for n, at in enumerate(places)
        ],
    }


def main() -> None:
    baseline, odds = seconds(
        process(sys.executable, "-c", "import pydantic, typer, rich.console"),
        process(TUSSLE, "odds", "hangar", "soldier shove trooper"),
    )
    figure = f"{odds / baseline:.1f}× the imports ({odds * 1000:.0f} ms against {baseline * 1000:.0f} ms)"
    report("tussle odds, whole process", figure, "4×", odds < 4 * baseline)

    tussle.odds("hangar", "soldier attack trooper")  # imports the dice library
    for position, script in {
        "standing": "",
        "in a hold": "c0 grab c1 dice=20;" + "next;" * 20 + "c0 maintain dice=20",
    }.items():
        fights = [tussle.load(crowd()) for _ in range(9)]  # fresh, so that nothing about the map is cached
        for fight in fights:
            fight.run(script)
        (menu,) = seconds(lambda fights=fights: fights.pop().actions("c1"))
        report(f"every action against one target, {position}", f"{menu * 1000:.1f} ms", "50 ms", menu < 0.05)


if __name__ == "__main__":
    main()
