"""Itemised numbers, so that every total can show its sum."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Modifier(NamedTuple):
    label: str
    value: int
    rule: str = ""  # the option or condition that it comes from, as the reference names it
    type: str = ""  # such as `morale`, in a game where bonuses of one type do not add up


def total(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers])


def differences(now: Iterable[Modifier], then: Iterable[Modifier]) -> list[Modifier]:
    """What has changed from one sum to another, term by term."""
    changes = list(now)
    for old in then:
        if (index := next((n for n, new in enumerate(changes) if new.label == old.label), None)) is None:
            changes.append(Modifier(old.label, -old.value))
        else:
            changes[index] = changes[index]._replace(value=changes[index].value - old.value)
    return [change for change in changes if change.value]


def worth_showing(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Without zeros, and without a feat's bonus that was taken out of a printed total only to be added again."""
    shown: list[Modifier] = []
    for one in modifiers:
        if one.label and (twin := next((old for old in shown if old[:2] == (one.label, -one.value)), None)):
            shown.remove(twin)
        elif one.value:
            shown.append(one)
    return tuple(shown)


class Difficulty(NamedTuple):
    """What a roll is measured against."""

    name: str
    parts: Sequence[Modifier]

    @property
    def value(self) -> int:
        return total(self.parts)

    def plus(self, modifiers: Iterable[Modifier]) -> "Difficulty":
        return Difficulty(self.name, [*self.parts, *modifiers])


def spell_terms(modifiers: Iterable[Modifier]) -> str:
    """` + 4 base attack - 2 shaken`, to follow a first term."""
    terms = (f" {'+' if value > 0 else '-'} {abs(value)} {label}" for label, value, *_ in modifiers if value)
    return "".join(term.rstrip() for term in terms)
