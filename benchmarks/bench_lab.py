"""The lab against its peers, on the shipped duel; and a skirmish of four against four."""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import duels
from measure import TUSSLE, process, report, seconds

from tussle import lab
from tussle.dice import distribution
from tussle.files.encounters import examples
from tussle.lab.flows import _matrix

PEERS = sys.executable, duels.__file__
MILLION, PEER_FIGHTS = 1_000_000, 2_000


def exact() -> None:
    def ours() -> float:
        distribution.cache_clear()
        _matrix.cache_clear()
        return lab.chance("duel", "boxer down", 12).by_round[-1]

    assert abs(ours() - duels.icepool_chance()) < 1e-12
    command = process(TUSSLE, "chance", "duel", "--goal", "boxer down", "--rounds", "12")
    for where, mine, peer, target in (
        ("whole process", command, process(*PEERS, "icepool"), 5),
        ("in-process", ours, duels.icepool_chance, 100),
    ):
        quick, slow = seconds(mine, peer)
        figure = f"{slow / quick:.1f}× icepool ({quick:.3f} s against {slow:.1f} s)"
        report(f"exact odds over 12 rounds, {where}", figure, f"{target}×", slow / quick >= target)


def sampled() -> None:
    command = process(TUSSLE, "simulate", "duel", "-n", str(MILLION))
    for where, mine, peer, target in (
        ("whole process", command, process(*PEERS, "d20", str(PEER_FIGHTS)), 50),
        (
            "in-process, one core",
            lambda: lab.simulate("duel", MILLION, workers=1),
            lambda: duels.d20_wins(PEER_FIGHTS),
            100,
        ),
    ):
        quick, slow = seconds(mine, peer, repeats=1)
        ours, theirs = MILLION / quick, PEER_FIGHTS / slow
        figure = f"{ours / theirs:.0f}× the d20 package ({ours:,.0f} fights a second against {theirs:,.0f})"
        report(f"a million sampled duels, {where}", figure, f"{target}×", ours / theirs >= target)


def scaling() -> None:
    duel = tomllib.loads(examples()["duel"].read_text(encoding="utf-8"))
    for combatant in duel["combatants"]:
        combatant["hp"] *= 10
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "long.json")).write_text(json.dumps(duel))
        short, long = seconds(process(TUSSLE, "solve", "duel"), process(TUSSLE, "solve", str(path)), repeats=5)
        child = subprocess.Popen([TUSSLE, "solve", path], stdout=subprocess.DEVNULL)
        megabytes = os.wait4(child.pid, 0)[2].ru_maxrss / 1024
    figure = f"{long / short:.1f}× the time ({long:.2f} s against {short:.2f} s), {megabytes:.0f} MB"
    report("the whole duel at ten times the hit points", figure, "3×, 500 MB", long < 3 * short and megabytes < 500)


def skirmish() -> dict[str, Any]:
    """Two lines, eight squares apart, on the ruleset's default tactic: a wrestler and three armed on each side."""
    weapon = {"id": "blade", "hands": 1, "damage": "2d6"}
    sheet = {"hp": 25, "level": 4, "bab": 4, "str": 16, "dex": 12, "defense": 15, "unarmed": "1d8"}
    return {
        "ruleset": "sagas",
        "map": {"width": 12, "height": 10},
        "combatants": [
            {"id": f"c{n}", "side": f"side{n % 2}", "at": [1 + 8 * (n % 2), 1 + n // 2 * 2], **sheet}
            | {"items": [weapon] * (n > 1)}
            for n in range(8)
        ],
    }


def group(fights: int = 500) -> None:
    (taken,) = seconds(lambda: lab.simulate(skirmish(), fights, seed=1, workers=1), repeats=3)
    report("4 against 4 with movement", f"{fights / taken:.0f} fights a second per core", "100", fights / taken >= 100)


if __name__ == "__main__":
    for benchmark in (exact, sampled, scaling, group):
        if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
            benchmark()
