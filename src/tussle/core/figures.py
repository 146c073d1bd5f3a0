"""The numbers on a creature's card. A game gets each from the rule that would use it, stopped before its roll."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from tussle.core.modifiers import Modifier, spell_terms, total, worth_showing
from tussle.core.rolls import RollCall
from tussle.dice import Dice


class Heading(StrEnum):
    DEFENSES = "Defences"
    ATTACKS = "Attacks"


class Figure(NamedTuple):
    heading: str
    label: str
    value: str
    about: str = ""  # its sum, or what else goes with it


class Called(Exception):
    """Raised in place of a roll, at the table that works out figures."""

    def __init__(self, call: RollCall) -> None:
        self.call = call


def call_for(rule: Callable[..., object], *arguments: object) -> RollCall | None:
    """The first roll that a rule would call for, if any."""
    try:
        rule(*arguments)
    except Called as called:
        return called.call
    return None


def sum_of(parts: Iterable[Modifier]) -> str:
    """Nothing, if it has only one term."""
    shown = worth_showing(parts)
    return spell_terms(shown).removeprefix(" + ").strip() if len(shown) > 1 else ""


def score(heading: Heading, label: str, parts: Sequence[Modifier]) -> Figure:
    return Figure(heading, label, str(total(parts)), sum_of(parts))


def bonus(heading: Heading, label: str, call: RollCall | None) -> Figure:
    return Figure(heading, label, added_by(call), sum_of(call.modifiers if call else ()))


def added_by(call: RollCall | None) -> str:
    return f"{call.bonus:+}" if call else "fails"


def formula_of(call: RollCall | None) -> str:
    return str(Dice(call.dice.pools, call.bonus)) if call else "0"


def weapon_figure(label: str, to_hit: str, damage: RollCall | None, *remarks: object) -> Figure:
    about = ", ".join(str(remark) for remark in remarks if remark)
    return Figure(Heading.ATTACKS, label, f"{to_hit} ({formula_of(damage)})", about)
