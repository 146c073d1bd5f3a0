"""Itemised numbers, so that every total can show its sum."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

MODIFIABLE = ("attack", "defense", "damage", "save", "check", "roll")
"""What a named modifier can be to. `attack` and `defense` cover maneuvers; `roll` is any attack, save or check."""


class Modifier(NamedTuple):
    label: str
    value: int
    rule: str = ""  # the option or condition that it comes from, as the reference names it


def total(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers])


class Difficulty(NamedTuple):
    """What a roll is measured against."""

    name: str
    parts: Sequence[Modifier]

    @property
    def value(self) -> int:
        return total(self.parts)


def spell_terms(modifiers: Iterable[Modifier]) -> str:
    """` + 4 base attack - 2 shaken`, to follow a first term."""
    terms = (f" {'+' if value > 0 else '-'} {abs(value)} {label}" for label, value, _ in modifiers if value)
    return "".join(term.rstrip() for term in terms)
