"""Sweeps as lines, and comparisons as paired bars. Shapes and hatching say whatever colour does."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from tussle.errors import BadInput
from tussle.lab.measures import Estimate, Point
from tussle.lab.sweeps import Comparison, Sweep
from tussle.lab.variations import described, shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9", "#777777")  # Okabe and Ito
_MARKERS = "os^DvPX*"
_DASHES = ("-", "--", "-.", ":")


def chart_format(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in (".png", ".svg"):
        raise BadInput(f"{path}: a chart's name must end in .png or .svg")
    return suffix[1:]


def check_drawable(points: Sequence[Point]) -> None:
    _, *others = points[0].settings
    if len(others) > 1:
        raise BadInput("a chart can show one or two varied keys; for more, write a CSV")
    if others and len({shown(point.settings[others[0]]) for point in points}) > len(_MARKERS):
        raise BadInput(f"a chart has a line for each value of the second key, and at most {len(_MARKERS)} lines")


def as_chart(result: Sweep, file_format: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    content = io.BytesIO()
    # Names stay text, and the same result gives the same file.
    style = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none", "svg.hashsalt": "tussle"}
    with rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type, unused-ignore]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(7.5, 4.8), layout="constrained")
        axes = figure.add_subplot()
        title = _bars(axes, result) if isinstance(result, Comparison) else _lines(axes, result)
        axes.set_title(_wrapped(title, 70), loc="left", fontweight="bold")
        axes.set(ylim=(-0.02, 1.08), axisbelow=True)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y", color="#dddddd")
        axes.spines[["top", "right"]].set_visible(False)
        figure.supxlabel(_wrapped(_footnote(result), 120), x=0.01, ha="left", fontsize=8, color="#444444")
        figure.savefig(content, format=file_format, dpi=130, metadata={"Date": None})
    return content.getvalue()


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(text, width, max_lines=3, placeholder="…")


def _footnote(result: Sweep) -> str:
    sampled, measure = sum(row.method == "sampled" for row in result.rows), result.measure
    method = f"{measure.fights:,} fights each, seed {measure.seed}; whiskers are 95% intervals"
    if sampled < len(result.rows):
        method = f"Exact, or with whiskers sampled: {method}" if sampled else "Exact"
    assumed = result.assumed
    rules = " + ".join([assumed.ruleset, *assumed.addons])
    rules += f" with {described(assumed.options)}" if assumed.options else ""
    tactics = [f"{who}: {shown(tactic)}" for who, tactic in assumed.tactics.items()]
    return f"{method}. Rules: {rules}. Tactics of {'. '.join(tactics)}."


def _whiskers(axes: Axes, places: Sequence[float], estimates: Sequence[Estimate], colour: str) -> None:
    for place, one in zip(places, estimates, strict=True):
        if one.low < one.high:
            axes.plot([place, place], [one.low, one.high], marker="_", color=colour, linewidth=1)


def _lines(axes: Axes, result: Sweep) -> str:
    across, *others = result.rows[0].settings
    values = [row.settings[across] for row in result.rows]
    places = [value for value in values if type(value) is int]
    if len(places) < len(values):
        names = list(dict.fromkeys(map(shown, values)))
        places = [names.index(shown(value)) for value in values]
        axes.set_xticks(range(len(names)), [_wrapped(name, max(70 // len(names), 6)) for name in names])
    elif len(set(places)) <= 12:
        axes.set_xticks(sorted(set(places)))
    lines: dict[str, list[tuple[int, Estimate]]] = {}
    for outcome in result.outcomes[: 1 if others else None]:
        for row, place, estimate in zip(result.rows, places, result.column(outcome), strict=True):
            lines.setdefault(shown(row.settings[others[0]]) if others else outcome, []).append((place, estimate))
    drawn = []
    for line, colour, marker, dashes in zip(lines.values(), cycle(_COLOURS), cycle(_MARKERS), cycle(_DASHES)):
        xs, estimates = zip(*sorted(line, key=lambda pair: pair[0]), strict=True)
        drawn += axes.plot(xs, [one.chance for one in estimates], color=colour, marker=marker, linestyle=dashes)
        _whiskers(axes, xs, estimates, colour)
    if others or len(lines) > 1:
        labels, heading = [_wrapped(name, 24) for name in lines], _wrapped("".join(others), 30)
        axes.legend(
            drawn, labels, title=heading, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, handlelength=3
        )
    axes.set_xlabel(across)
    return f"Chance: {result.outcomes[0]}" if others or len(lines) == 1 else "How the fight ends"


def _bars(axes: Axes, result: Comparison) -> str:
    outcomes = result.outcomes
    for index, (label, colour, hatch) in enumerate((("before", "white", "//"), ("after", _COLOURS[6], ""))):
        places = [place + (index - 0.5) * 0.36 for place in range(len(outcomes))]
        estimates = [result.column(outcome)[index] for outcome in outcomes]
        axes.bar(places, [one.chance for one in estimates], 0.34, label=label, color=colour, hatch=hatch, ec="#444444")
        _whiskers(axes, places, estimates, "black")
        for place, one in zip(places, estimates, strict=True):
            axes.text(place, one.high + 0.015, f"{one.chance:.1%}", ha="center")
    axes.set_xticks(range(len(outcomes)), [_wrapped(outcome, max(60 // len(outcomes), 6)) for outcome in outcomes])
    axes.set_xlim(-0.7, len(outcomes) - 0.3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return f"Before and after: {result.difference}"
