"""Numbers as the report shows them: each with its margin, and with a mark as well as a colour."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from tussle.lab.audit.estimates import Figure
from tussle.lab.audit.markup import Html, tag

NOTHING = tag("td.none", "–")


def _margin(estimate: Figure) -> str:
    return f"±{ceil(estimate.margin * 100)}"


def _signed(estimate: Figure) -> str:
    return f"{points:+}".replace("-", "−") if (points := round(estimate.value * 100)) else "0"


def points(change: Figure) -> str:
    return f"{_signed(change)}\xa0{_margin(change)}"


def chance(share: Figure) -> Html:
    return tag("span", f"{share.value:.0%}\xa0", tag("small", _margin(share)))


def exactly(odds: Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < odds < 0.001 or 0.999 < odds < 1:
        return "<0.1%" if odds < 0.5 else ">99.9%"
    return f"{float(odds):.1%}".replace(".0%", "%")


def _tone(change: Figure) -> str:
    return "noise" if not change.clear else "gain" if change.value > 0 else "loss"


def shift(change: Figure, element: str = "td") -> Html:
    mark = {"gain": "▲\xa0", "loss": "▼\xa0", "noise": ""}[_tone(change)]
    strong = ".strong" * (change.clear and abs(change.value) >= 0.3)
    return tag(f"{element}.{_tone(change)}{strong}", mark, _signed(change), "\xa0", tag("small", _margin(change)))


def reach_of(changes: Iterable[Figure | None]) -> float:
    """How far a scale must go each way to show them all, in whole tens of points."""
    return ceil(max((max(-one.low, one.high) for one in changes if one), default=0.1) * 10) / 10


def scale(reach: float) -> Html:
    return tag("div.scale", (tag("span", one) for one in (f"−{reach * 100:.0f}", "0", f"+{reach * 100:.0f}")))


def whisker(change: Figure, reach: float) -> Html:
    """A dot on its confidence interval, which is hollow if it may be noise."""

    def x(value: float) -> str:
        return f"{50 + 48 * value / reach:.1f}%"

    return tag(
        f"svg.{_tone(change)}",
        tag("line.zero", x1="50%", x2="50%", y1=0, y2="100%"),
        tag("line", x1=x(change.low), x2=x(change.high), y1="50%", y2="50%"),
        tag("circle", cx=x(change.value), cy="50%", r=5),
        role="img",
        aria_label=f"{points(change)} points",
    )
