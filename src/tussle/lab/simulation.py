"""Sampled answers about fights of any size."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from tussle import limits
from tussle.errors import BadInput
from tussle.lab.arrays import Graph
from tussle.lab.chain import Explorer, Progress, TooBig
from tussle.lab.exact import DRAW, check_rounds, quietly
from tussle.lab.results import Attempts, Simulation, wilson_interval
from tussle.lab.sampling import Tally, Walker, play_fights
from tussle.lab.study import Study
from tussle.lab.workers import in_order

# Each batch has a seed of its own, so the result does not depend on who runs which.
_BY_THE_RULES, _THROUGH_THE_GRAPH = 100, 20_000


def simulation_of(
    study: Study,
    fights: int,
    seed: int | None = None,
    max_rounds: int = 100,
    workers: Executor | int | None = None,
    progress: Progress = quietly,
) -> Simulation:
    check_rounds(max_rounds)
    limits.FIGHTS.check(fights)
    if fights < 1:
        raise BadInput(f"the fights must be at least 1, not {fights}")
    seed = secrets.randbelow(10**9) if seed is None else seed
    tally = Tally()
    for done, batch in _batches(study, fights, seed, max_rounds, workers, progress):
        tally.add(batch)
        progress("fights", done, fights)
    return _report(study, tally, fights, seed, max_rounds)


def _batches(
    study: Study, fights: int, seed: int, max_rounds: int, workers: Executor | int | None, progress: Progress
) -> Iterator[tuple[int, Tally]]:
    try:  # the graph is worth finding only if that takes a small part of what the fights themselves would
        explorer = Explorer(study, most_runs=min(fights, limits.RUNS.most))
        walker = Walker(Graph(explorer.explore(progress, min(fights // 20, limits.POSTURES.most)), study.start))
    except TooBig:
        size, job = _BY_THE_RULES, partial(_play, study, seed, max_rounds)
    else:
        size, job = _THROUGH_THE_GRAPH, partial(_walk, walker, seed, max_rounds)
    batches = [(start, min(size, fights - start)) for start in range(0, fights, size)]
    if not study.portable:
        workers = 1
    for (start, count), tally in zip(batches, in_order(job, batches, workers), strict=True):
        yield start + count, tally


def _play(study: Study, seed: int, max_rounds: int, batch: tuple[int, int]) -> Tally:
    return play_fights(study, batch[1], f"{seed}/{batch[0]}", max_rounds)


def _walk(walker: Walker, seed: int, max_rounds: int, batch: tuple[int, int]) -> Tally:
    return walker.walk(batch[1], [abs(seed), seed < 0, batch[0]], max_rounds)


def _report(study: Study, tally: Tally, fights: int, seed: int, max_rounds: int) -> Simulation:
    wins: Counter[str | None] = Counter()
    endings: dict[str, dict[str, int]] = defaultdict(dict)
    for (winner, how), count in tally.endings.most_common():
        wins[winner] += count
        endings[winner or DRAW][how] = count
    actions: dict[str, dict[str, Attempts]] = {name: {} for name in study.tactics}
    for (who, action, succeeded), count in tally.deeds.most_common():
        so_far = actions[who].get(action, Attempts(0, 0))
        actions[who][action] = Attempts(so_far.tried + count, so_far.worked + count * (succeeded is not False))
    return Simulation(
        fights=fights,
        wins={side: wins[side] for side in study.sides},
        draws=wins[None],
        unfinished=fights - wins.total(),
        intervals={side: wilson_interval(wins[side], fights) for side in study.sides},
        endings=dict(endings),
        rounds=dict(sorted(tally.rounds.items())),
        actions=actions,
        seed=seed,
        max_rounds=max_rounds,
        assumed=study.assumptions,
    )
