"""The audit in a few lines, for the head of the report and for the terminal. Each is read off one of its tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tussle.lab.audit.figures import percent, points, written
from tussle.lab.audit.results import CEILING, FLOOR, Audit, Verdict, Worth
from tussle.spelling import counted

_MOST_NAMED = 3
_NONE = ["none found"]


class Finding(NamedTuple):
    heading: str
    basis: str
    entries: list[str]
    section: str


def findings(audit: Audit) -> list[Finding]:
    def having(*verdicts: Verdict) -> list[Worth]:
        return [one for one in audit.maneuvers if one.verdict in verdicts]

    def averages(*verdicts: Verdict) -> list[str]:
        return [
            f"{one.maneuver} {points(one.average)} against {_some(list(one.against))}"
            for one in having(*verdicts)
            if one.average
        ]

    def clear_cells(sign: int, worths: Iterable[Worth]) -> list[str]:
        return [
            f"{one.maneuver} {points(cell)} against {name}"
            for one in worths
            for name, cell in one.against.items()
            if cell.clear and cell.value * sign > 0
        ]

    def names(verdict: Verdict) -> list[str]:
        return _on_one_line(one.maneuver for one in having(verdict))

    misjudged_somewhere = (one for one in audit.maneuvers if one.verdict is not Verdict.MISJUDGED)
    paying = averages(Verdict.PAYS) + clear_cells(1, having(Verdict.SOMETIMES))
    misjudged = averages(Verdict.MISJUDGED) + clear_cells(-1, misjudged_somewhere)
    stuck = [f"{one.command} against {_some(one.stuck)}" for one in audit.odds if one.stuck]
    locked = [f"against {one.opponent}, {one.maneuver}" for one in audit.locks]
    uneven = [
        f"{audit.hero} wins {percent(one.value)} against {name}"
        for name, one in audit.baseline.items()
        if not float(FLOOR) < one.value < float(CEILING)
    ]
    unsteady = [
        f"{audit.hero} wins {percent(one.value)} or {percent(other.value)} against {name}, depending on the plan"
        for name, one in audit.baseline.items()
        if (other := audit.replanned[name]).low > one.high or other.high < one.low
    ]
    every = [
        Finding("Pays", "sampled", paying or _NONE, "worth"),
        Finding("No gain proven", "sampled", averages(Verdict.UNCLEAR, Verdict.LITTLE), "worth"),
        Finding("Misjudged by the player", "sampled", misjudged, "opponents"),
        Finding("The player is unsteady", "sampled", unsteady, "opponents"),
        Finding("Rarely chosen", "not measured", names(Verdict.RARE), "unchosen"),
        Finding("Never chosen", "not measured", names(Verdict.UNUSED), "unchosen"),
        Finding("Open ground undersells", "not measured", _undersold(audit), "unshown"),
        Finding("Too uneven to show much", "sampled", uneven, "opponents"),
        Finding("Stuck at 5% or 95%", "exact", stuck or _NONE, "odds"),
        Finding("Duels that do not end", "sampled", locked or _NONE, "locks"),
        Finding("Rulings that matter", "sampled", _rulings(audit), "rulings"),
    ]
    return [one for one in every if one.entries]


def _some(opponents: Sequence[str]) -> str:
    return ", ".join(opponents) if len(opponents) <= _MOST_NAMED else counted(len(opponents), "opponent")


def _on_one_line(names: Iterable[str]) -> list[str]:
    return list(filter(None, [", ".join(names)]))


def _undersold(audit: Audit) -> list[str]:
    return _on_one_line(one.maneuver for one in audit.maneuvers if one.needs)


def _rulings(audit: Audit) -> list[str]:
    measured = [(one, one.change) for one in audit.rulings if one.change]
    clear = [
        f"{one.option} = {written(one.to)}: {points(change)} against {one.opponent}"
        for one, change in measured
        if change.clear
    ]
    return clear or [f"none proven, of {counted(len(measured), 'change')} measured"] * bool(measured)


def warnings(audit: Audit) -> list[str]:
    broken = [(one.maneuver, one.fault) for one in audit.maneuvers] + [(one.option, one.fault) for one in audit.rulings]
    return [*audit.warnings, *(f"{name} could not be played in full: {fault}" for name, fault in broken if fault)]
