"""Where a search should look next: wherever nearly the best play goes, and whatever has proved good."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussle.player.exploring import GOES_ON, Exploration, Favourites, kind_of
from tussle.player.judging import Judgement, ends_the_turn
from tussle.player.nodes import Branching, End, Label, Node
from tussle.player.values import Grid

_CURIOSITY = 0.3  # in log-odds, for a move that leads somewhere unlike anywhere else
_FAVOURED = 0.004  # the log-odds that a move must gain over a whole fight
_STEPS_AHEAD = 60


def plan(found: Exploration, judged: Judgement, doubt: float) -> None:
    """`doubt` is how much worse than the best, in log-odds, a move may look and still be followed."""
    reaches = _reaches(found, judged, doubt)
    found.favourites = _favourites(found, judged, reaches)
    for posture, stand_in in judged.stand_ins.items():
        reaches[posture] *= 0.3 + stand_in.distance
    found.aim_at(reaches)


def _reaches(found: Exploration, judged: Judgement, doubt: float) -> dict[Node, float]:
    """How many times play can be expected to come to each node."""
    rows: dict[Node | End, int] = {node: row for row, node in enumerate(found.graph)}
    flows = []
    for node, (labels, _) in judged.rankings.items():
        for label, share in zip(labels, _shares(node, found, judged, doubt), strict=True):
            goes_on = share * GOES_ON if ends_the_turn(label) else share
            for chance, to, _, _ in found.graph[node][label].edges:
                flows.append((rows[node], rows.setdefault(to, len(rows)), chance * goes_on))
    sources, targets, chances = (np.array(column) for column in zip(*flows, strict=True))
    now: NDArray[Any] = np.eye(1, len(rows)).ravel()
    total = now.copy()
    for _ in range(_STEPS_AHEAD):
        now = np.bincount(targets, now[sources] * chances, len(rows))
        total += now
    return {node: reach for node, reach in zip(rows, total.tolist(), strict=True) if not isinstance(node, End)}


def _shares(node: Node, found: Exploration, judged: Judgement, doubt: float) -> list[float]:
    """How often each move would be made by somebody who is so unsure of the values."""
    labels, worths = judged.rankings[node]
    if len(labels) == 1:
        return [1]
    novelties = [[_novelty(found.graph[node][label], judged)] for label in labels]
    odds = _log_odds(worths, node.mover) + _CURIOSITY * np.array(novelties)
    weights = np.exp((odds - odds.max(axis=0)) / doubt)
    shares: list[float] = (weights / weights.sum(axis=0)).mean(axis=1).tolist()
    return shares


def _novelty(branching: Branching, judged: Judgement) -> float:
    stand_ins = ((chance, judged.stand_ins.get(to)) for chance, to, _, _ in branching.edges if not isinstance(to, End))
    return sum(chance for chance, stand_in in stand_ins if stand_in and stand_in.distance >= 1)


def _favourites(found: Exploration, judged: Judgement, reaches: Mapping[Node, float]) -> Favourites:
    merits: dict[tuple[Hashable, Label], float] = defaultdict(float)
    for node, (labels, worths) in judged.rankings.items():
        anyway = found.tried_anyway(node) if len(labels) > 1 else set()
        if 0 < len(plain := [row for row, label in enumerate(labels) if label in anyway]) < len(labels):
            odds = _log_odds(worths, node.mover)
            gains = np.minimum(odds.max(axis=0) - odds[plain].max(axis=0), 0.5)
            by_label = np.bincount(odds.argmax(axis=0), gains, len(labels)) / len(gains)
            for label, gain in zip(labels, by_label.tolist(), strict=True):
                merits[kind_of(node), label] += reaches[node] * gain
    favourites: dict[Hashable, list[Label]] = {}
    for (kind, label), merit in merits.items():
        if merit > _FAVOURED:
            favourites.setdefault(kind, []).append(label)
    return favourites


def _log_odds(worths: Grid, mover: int) -> Grid:
    """By move, and by some of the grid's cells: how good it is for whoever makes it."""
    sampled = worths[:, -1:0:-2, -1:0:-2].reshape(len(worths), -1).clip(1e-4, 1 - 1e-4)
    odds: Grid = np.log(sampled / (1 - sampled)) * (1 - 2 * mover)
    return odds
