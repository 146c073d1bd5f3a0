"""Numbers as the report words them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil

from tussle.lab.audit.estimates import Figure
from tussle.lab.audit.results import CEILING, FLOOR


def margin(estimate: Figure) -> str:
    return f"±{ceil(estimate.margin * 100)}"


def signed(change: Figure) -> str:
    return f"{points:+}".replace("-", "−") if (points := round(change.value * 100)) else "0"


def points(change: Figure) -> str:
    return f"{signed(change)}\xa0{margin(change)}"


def percent(chance: float | Fraction, digits: int = 0) -> str:
    """Never rounded on to 0%, 5%, 95% or 100% from the middle, since each of those says something."""
    step = 10**-digits / 100
    shown = round(float(chance), digits + 2)
    for limit in (0, float(FLOOR), float(CEILING), 1):
        if shown == limit and (float(chance) - limit) * (0.5 - limit) > 0:
            shown += step if limit < 0.5 else -step
    return f"{shown:.{digits}%}".replace(".0%", "%")


def tone(change: Figure) -> str:
    return "noise" if not change.clear else "gain" if change.value > 0 else "loss"


def reach(changes: Iterable[Figure | None]) -> float:
    """How far a scale must go each way to show them all, in whole tens of points."""
    return ceil(max((max(-one.low, one.high) for one in changes if one), default=0.1) * 10) / 10


def written(value: object) -> str:
    """A value of a sheet or an option."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} {written(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list | tuple):
        return ", ".join(map(written, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)
