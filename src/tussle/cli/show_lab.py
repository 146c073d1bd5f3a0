"""The lab's results, laid out for people."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from rich.text import Text

from tussle.cli.terminal import bar, columns, console, indented, percent, print_block
from tussle.lab import wording
from tussle.spelling import counted, listing

if TYPE_CHECKING:
    from tussle.lab.cautions import Caution
    from tussle.lab.results import Advice, Chance, Simulation, Solution
    from tussle.lab.study import Assumptions

_MOST_ROWS = 25


def assumptions(method: str, assumed: Assumptions, *, apart_from: str = "") -> None:
    console().print()
    print_block(Text(f"{method}. {wording.rules(assumed)}.", "dim"))
    print_block(Text(f"Tactics{apart_from}:", "dim"))
    indented(Text("\n".join(wording.tactics(assumed)), "dim"))


def warnings(cautions: Sequence[Caution]) -> None:
    """With the figures, rather than on standard error, so that a copy of the one has the other."""
    if cautions:
        console().print()
    for caution in cautions:
        print_block(Text.assemble(("Warning: ", "bold yellow"), caution.message))


def chance(result: Chance, cautions: Sequence[Caution]) -> None:
    console().print(f"{result.goal}, by the end of", style="bold")
    table, rounds = columns("right", "right", "left"), len(result.by_round)
    for number in range(rounds, 0, -max(-(-rounds // _MOST_ROWS), 1))[::-1]:
        reached = result.by_round[number - 1]
        table.add_row(f"round {number}", percent(reached, places=2), bar(reached))
    indented(table)
    warnings(cautions)
    assumptions("Exact", result.assumed)


def _ways(endings: Mapping[str, float], whole: float) -> str:
    if len(endings) < 2:
        return "".join(f"losers {how}" for how in endings)
    return "losers " + ", ".join(f"{how} {percent(share / whole)}" for how, share in endings.items())


def solution(result: Solution) -> None:
    table = columns("left", "right", "left", "wrap")
    for side, share in result.wins.items():
        table.add_row(f"won by {side}", percent(share, places=2), bar(share), _ways(result.endings.get(side, {}), 1))
    for label, share in (("draw", result.draws), ("never ends", result.unfinished)):
        if share:
            table.add_row(label, percent(share, places=2), bar(share))
    indented(table)
    if result.best:
        console().print(f"\nBest play for {result.best}, commonest situations first:", style="bold")
        advice = columns("right", "wrap")
        for number, line in enumerate(result.advice, 1):
            advice.add_row(f"{number}.", line)
        advice.add_row("", "With nothing useful left, end the turn.")
        indented(advice)
    if result.left_out:
        left_out = f"Not considered, as they make too many postures: {listing(result.left_out)}."
        print_block(Text(f"\n{left_out} With them it might do better. --among chooses the actions.", "yellow"))
    assumptions("Exact", result.assumed, apart_from=f" (which {result.best} does not keep to)" if result.best else "")


def simulation(result: Simulation) -> None:
    fights, table = result.fights, columns("left", "right", "left", "left", "wrap")
    for side, wins in result.wins.items():
        low, high = result.intervals[side]
        ways = _ways(result.endings.get(side, {}), fights)
        table.add_row(f"won by {side}", percent(wins / fights), f"({low:.1%} to {high:.1%})", bar(wins / fights), ways)
    for label, count in (
        ("draw", result.draws),
        (f"unfinished after {counted(result.max_rounds, 'round')}", result.unfinished),
    ):
        if count:
            table.add_row(label, percent(count / fights), "", bar(count / fights))
    indented(table)
    if result.rounds:
        console().print(f"\n{_length(result.rounds)}")
    table = columns("left", "left", "right", "right")
    table.add_row("", "action", "per fight", "worked", style="dim")
    for who, actions in result.actions.items():
        for row, (action, attempts) in enumerate(actions.items()):
            worked = percent(attempts.worked / attempts.tried)
            table.add_row("" if row else who, action, f"{attempts.tried / fights:.2f}", worked)
    console().print()
    indented(table)
    assumptions(f"Sampled: {fights:,} fights with --seed {result.seed}, and 95% confidence intervals", result.assumed)


def advice(result: Advice) -> None:
    console().print(f"The choices of {result.actor}, with the estimated chance that {result.side} wins:", style="bold")
    table = columns("right", "left", "wrap")
    for one in result.advice:
        table.add_row(wording.roughly(one.chance), one.command, one.reason)
    indented(table)
    assumptions(wording.method_of_advice(result), result.assumed)


def _length(rounds: Mapping[int, int]) -> str:
    ended, so_far = sum(rounds.values()), dict(zip(rounds, accumulate(rounds.values()), strict=True))
    low, high = (next(number for number, count in so_far.items() if count >= share * ended) for share in (0.1, 0.9))
    mean = sum(number * count for number, count in rounds.items()) / ended
    return f"Fights that ended took {mean:.1f} rounds on average; 8 in 10 took {low} to {high}."
