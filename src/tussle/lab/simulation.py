"""Sampled answers about fights of any size."""

import secrets
from collections import Counter, defaultdict
from concurrent.futures import Executor
from functools import partial

from tussle import limits
from tussle.errors import BadInput
from tussle.lab.arrays import Graph
from tussle.lab.chain import Explorer, Progress, TooBig, quietly
from tussle.lab.exact import check_rounds
from tussle.lab.replaying import Replayer
from tussle.lab.results import DRAW, Attempts, Simulation, wilson_interval
from tussle.lab.sampling import Tally, Walker
from tussle.lab.study import Study
from tussle.lab.workers import in_order

# Each batch has a seed of its own, so the result does not depend on who runs which.
_BATCH = 100
_MOST_IN_A_GRAPH = 3  # combatants; group fights do not factor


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
    if graph := _graph(study, fights, progress):
        tally = Walker(graph).walk(fights, [abs(seed), seed < 0], max_rounds)
    else:
        tally, batches = Tally(), [range(fights)[start : start + _BATCH] for start in range(0, fights, _BATCH)]
        played = in_order(partial(_play, Replayer(study), seed, max_rounds), batches, workers if study.portable else 1)
        for batch, result in zip(batches, played, strict=True):
            tally.add(result)
            progress("fights", batch.stop, fights)
    return _report(study, tally, fights, seed, max_rounds)


def _graph(study: Study, fights: int, progress: Progress) -> Graph | None:
    """The fight's graph, if finding it takes a small part of what the fights themselves would."""
    if len(study.scene.sheets) > _MOST_IN_A_GRAPH or study.automatic:
        return None
    explorer = Explorer(study, most_runs=min(5 * fights, limits.RUNS.most))
    try:
        return Graph(explorer.explore(progress, min(fights // 5, limits.POSTURES.most)), study.start)
    except TooBig:
        return None


def _play(replayer: Replayer, seed: int, max_rounds: int, batch: range) -> Tally:
    return replayer.play(len(batch), f"{seed}/{batch.start}", max_rounds)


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
