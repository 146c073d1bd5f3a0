"""The lab against its peers, on the shipped duel; and a skirmish of four against four."""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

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


if __name__ == "__main__":
    for benchmark in (exact, sampled, scaling):
        if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
            benchmark()
