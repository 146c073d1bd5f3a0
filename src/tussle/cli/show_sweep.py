"""Sweeps and comparisons, laid out for people."""

from collections.abc import Sequence
from dataclasses import replace

from rich.table import Table
from rich.text import Text

from tussle.cli.show_lab import assumptions, warnings
from tussle.cli.terminal import columns, console, indented, percent
from tussle.lab.measures import Estimate
from tussle.lab.sweeps import Comparison, Sweep
from tussle.lab.variations import shown


def _chance(estimate: Estimate) -> str:
    if estimate.low == estimate.high:
        return percent(estimate.chance, places=2)
    return f"{percent(estimate.chance)} ({estimate.low * 100:.1f}-{estimate.high * 100:.1f})"


def _change(estimate: Estimate) -> str:
    if estimate.low == estimate.high:
        return f"{estimate.chance * 100:+z.2f}"
    return f"{estimate.chance * 100:+z.1f} ({estimate.low * 100:+z.1f} to {estimate.high * 100:+z.1f})"


def _table(headings: list[str], labels: int) -> Table:
    table = columns(*["wrap"] * labels, *["right"] * (len(headings) - labels))
    for column in table.columns:  # in a narrow terminal, no figure may be cut off
        column.no_wrap, column.overflow = False, "fold"
    table.add_row(*headings, style="dim")
    return table


def sweep(result: Sweep) -> None:
    keys, outcomes = list(result.rows[0].settings), result.outcomes
    table = _table([*keys, *outcomes, "method", *[""] * any(row.limit for row in result.rows)], len(keys))
    for row, *estimates in zip(result.rows, *map(result.column, outcomes), strict=True):
        table.add_row(
            *map(shown, row.settings.values()), *map(_chance, estimates), row.method, *filter(None, [row.limit])
        )
    indented(table)
    warnings(result.warnings)
    assumptions(_method(result), result.assumed)


def comparison(result: Comparison) -> None:
    console().print(Text(f"After: {result.difference}", "bold"), soft_wrap=True)
    table = _table(["", "before", "after", "change in points"], 1)
    for outcome, change in result.changes.items():
        table.add_row(outcome, *map(_chance, result.column(outcome)), _change(change))
    table.add_row("method", *(row.method for row in result.rows), style="dim")
    indented(table)
    warnings(result.warnings)
    before, after = (row.assumed.tactics for row in result.rows)
    tactics = {who: _changed(before[who], after[who]) for who in before}
    assumptions(_method(result), replace(result.assumed, tactics=tactics))


def _changed(old: Sequence[str], new: Sequence[str]) -> Sequence[str]:
    return old if old == new else [f"{'; '.join(old)} → {'; '.join(new)}"]


def _method(result: Sweep) -> str:
    if all(row.method == "exact" for row in result.rows):
        return "Exact"
    measure = result.measure
    return f"Sampled: {measure.fights:,} fights each with --seed {measure.seed}, and 95% confidence intervals"
