"""Big dice pools: the odds of 40d6 against 40d6, beside icepool's answer to the same question."""

from fractions import Fraction

import icepool
from measure import report, seconds

import tussle
from tussle.core import forking
from tussle.dice import distribution

SHEET = {"hp": 50, "defense": "40d6", "attacks": [{"id": "fist", "attack": "40d6", "damage": "1d6"}]}
ENCOUNTER = {"ruleset": "elemental-d6", "combatants": [{"id": "a", **SHEET}, {"id": "b", **SHEET}]}


def ours() -> Fraction:
    distribution.cache_clear()
    forking.difference.cache_clear()
    odds = tussle.odds(ENCOUNTER, "a maneuver b spend=trip")
    return odds.chance(lambda state: "prone" in state["combatants"]["b"]["conditions"])


def theirs() -> Fraction:
    hits = 40 @ icepool.Die([int(face >= 4) for face in range(1, 7)])
    return (hits > hits).probability(True)


if __name__ == "__main__":
    assert ours() == theirs()
    mine, peer = seconds(ours, theirs)
    figure = f"{mine * 1000:.1f} ms, {mine / peer:.1f}× icepool's {peer * 1000:.1f} ms"
    report("40d6 against 40d6", figure, "2×, or 20 ms", mine < max(2 * peer, 0.02))
