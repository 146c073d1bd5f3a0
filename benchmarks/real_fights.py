"""Work on positions like those of real play. `python real_fights.py NAME` prints the CPU time that one piece takes.

It uses only the public API, so that the same file can be run against an earlier release.
"""

import json
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tussle
from tussle import lab

Encounter = dict[str, Any]
RELEASE = "5d13a12"
SAGAS_TACTIC = [
    *("release down", "escape", "maintain", "crush", "stand", "grab if=!self:armed,!target:held"),
    *("attack", "attack charge=true", "approach"),
]
AROUND = (11, 10), (10, 11), (9, 9)


def fighter(name: str, side: str, at: tuple[int, int], initiative: int, **sheet: Any) -> Encounter:
    items = [
        {"id": "sword", "hands": 1, "damage": "1d8", "hp": 5, "hardness": 10},
        {"id": "dagger", "damage": "1d4", "light": True},
        {"id": "purse"},
    ]
    numbers = {"hp": 45, "bab": 6, "str": 16, "dex": 13}
    return {"id": name, "side": side, "at": at, "initiative": initiative, "items": items, **numbers, **sheet}


def melee(ruleset: str, foes: int, onlookers: int = 0) -> Encounter:
    """A hero whose turn it is, with foes on three sides, and others farther off."""
    combatants = [fighter("hero", "blue", (10, 10), 20)]
    combatants += [fighter(f"foe{number}", "red", AROUND[number], 10) for number in range(foes)]
    combatants += [fighter(f"x{n}", ("blue", "red")[n % 2], (3 + n, 14 + n % 3), 5) for n in range(onlookers)]
    if ruleset in ("pf1", "d35"):
        combatants = [one | {"ac_bonuses": {"armor": 6}} for one in combatants]
    return {"ruleset": ruleset, "map": {"width": 30, "height": 30}, "combatants": combatants}


def four_a_side() -> Encounter:
    blade = {"id": "blade", "hands": 1, "damage": "2d6"}
    combatants = [
        {"id": f"c{n}", "side": f"side{n % 2}", "at": (1 + 8 * (n % 2), 1 + n // 2 * 2), "hp": 25, "bab": 3, "str": 14}
        | {"items": [blade] * (n < 6)}
        for n in range(8)
    ]
    return {"ruleset": "sagas", "map": {"width": 12, "height": 10}, "combatants": combatants}


def duel_at(level: int) -> Encounter:
    sheet = {"hp": 20 + 8 * level, "bab": level, "level": level, "str": 16, "defense": 12 + level}
    sheet |= {"fortitude": 12 + level, "items": [{"id": "blade", "hands": 1, "damage": "2d8"}]}
    combatants = [{"id": name, "at": (column, 2), **sheet} for name, column in (("a", 1), ("b", 7))]
    return {"ruleset": "sagas", "map": {"width": 10, "height": 6}, "combatants": combatants}


def example(name: str) -> Encounter:
    """As the release shipped it, so that both sides of a comparison time the same fight."""
    command = ["git", "show", f"{RELEASE}:src/tussle/examples/{name}.toml"]
    return tomllib.loads(subprocess.check_output(command, cwd=Path(__file__).parent, encoding="utf-8"))


def with_tactics(encounter: Encounter) -> Encounter:
    """Nobody is left to a default tactic, which can differ between releases."""
    combatants = encounter["combatants"]
    assert encounter["ruleset"] == "sagas" or all("tactic" in one for one in combatants)
    return encounter | {"combatants": [{"tactic": SAGAS_TACTIC, **one} for one in combatants]}


def cpu_seconds(work: Callable[[], object]) -> float:
    """A refusal counts as an answer."""
    start = time.process_time()
    with suppress(tussle.BadInput, SystemExit):
        work()
    return time.process_time() - start


def menu(encounter: Encounter) -> float:
    """Against one target, in a fight that has just been opened."""
    fights = [tussle.load(encounter, seed=1) for _ in range(6)]
    target = next(name for name in fights[0].state["order"] if name != fights[0].state["turn"])
    return sorted(cpu_seconds(partial(fight.actions, target)) for fight in fights)[2]


def odds(encounter: Encounter, command: str) -> float:
    fight = tussle.load(encounter, seed=1)
    fight.odds("hero attack foe0")  # imports the dice library
    return cpu_seconds(partial(fight.odds, command))


def odds_at_the_prompt(encounter: Encounter, command: str) -> float:
    """As `tussle odds` prints them."""
    from tussle.cli import main

    odds(encounter, "hero attack foe0")
    with TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        (path := Path(folder, "fight.json")).write_text(json.dumps(encounter))
        sys.argv[1:] = ["odds", str(path), command]
        return cpu_seconds(main)


def each_fight(encounter: Encounter, fights: int) -> float:
    """Warm-up included, on one core."""
    simulate, encounter = lab.simulate, with_tactics(encounter)
    return cpu_seconds(lambda: simulate(encounter, fights=fights, seed=1, workers=1)) / fights


def solve(level: int) -> float:
    lab.solve("duel")  # imports SciPy
    return cpu_seconds(partial(lab.solve, with_tactics(duel_at(level))))


FIREBALL = f"hero effect {','.join(f'x{n}' for n in range(8))} damage=8d6 save=reflex dc=15 on-save=halves"
CROWDS = {"two fighters": (1, 0), "among three foes": (3, 0), "20 creatures": (3, 16)}
SAMPLED = {"hangar": 20, "toll-bridge": 10, "mire-lurker": 10}

WORK: dict[str, tuple[Callable[[int], float], int]] = {
    **{
        f"{game} menu, {crowd}": (lambda _, game=game, sizes=sizes: menu(melee(game, *sizes)), 10)
        for game in ("pf1", "d35")
        for crowd, sizes in CROWDS.items()
    },
    **{
        f"menu in {name}": (lambda _, name=name: menu(example(name)), 0)
        for name in ("hangar", "cliff-temple", "toll-bridge")
    },
    "odds of a move past three foes": (lambda _: odds(melee("pf1", 3), "hero move to=14,14"), 30),
    "odds of a drag among three foes": (lambda _: odds(melee("pf1", 3), "hero drag foe0"), 30),
    "odds of a 3.5 bull rush among three foes": (lambda _: odds(melee("d35", 3), "hero bull-rush foe0"), 30),
    "odds of a fireball on 8": (lambda _: odds_at_the_prompt(melee("pf1", 3, 8), FIREBALL), 30),
    **{
        f"a sampled {name}": (lambda n, name=name: each_fight(example(name), n), target)
        for name, target in SAMPLED.items()
    },
    "a sampled four a side": (partial(each_fight, four_a_side()), 5),
    **{f"solve at level {level}": (lambda _, level=level: solve(level), 5) for level in (10, 20)},
}
"""By name: the work, which is given a number of fights, and its target against the first release."""

if __name__ == "__main__":
    name, fights = sys.argv[1:]
    print(WORK[name][0](int(fights)))
