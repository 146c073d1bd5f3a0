"""The numbers of a game that can be modified, the bonuses that traits give them, and how those add up."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from tussle import limits
from tussle.core.choices import Choice
from tussle.core.modifiers import Modifier


@dataclass(frozen=True)
class Statistic:
    """Something that a modifier can be to."""

    name: str
    summary: str
    _: KW_ONLY
    field: str = ""
    """The number on the sheet that it changes, if it is one. Rules then read the changed sheet."""
    limits: tuple[int, int] = (0, limits.NUMBER.most)
    """What that number stays between."""
    by_maneuver: bool = False
    """It can also be narrowed to any maneuver that an add-on brings."""
    variants: Sequence[str] = ()
    """What it can be narrowed to, as in `cmd:grapple`."""


def narrowed(statistic: str, variant: str) -> str:
    return f"{statistic}:{variant}"


STATISTICS = (
    Statistic("attack", "Attacks, and any roll that makes a maneuver, opposed or not."),
    Statistic("defense", "Every defence, and any roll that resists a maneuver."),
    Statistic("damage", "All damage that it deals."),
    Statistic("save", "Saves."),
    Statistic("check", "Checks, opposed or not."),
    Statistic("roll", "Any attack, save or check."),
    Statistic("speed", "Speed, in cells.", field="speed", limits=(0, limits.DISTANCE.most)),
    Statistic("reach", "Reach, in cells.", field="reach", limits=(0, limits.DISTANCE.most)),
    Statistic("size", "Size, in categories.", field="size", limits=(-4, 4)),
)
"""Those that every game has."""


class Occasion(NamedTuple):
    """What a bonus can depend on. Whatever the roll has none of is left empty."""

    sheet: Any
    options: Any
    creature: Any = None
    other: Any = None  # the target of a roll, or whoever rolls against a defence
    weapon: Any = None  # the attacker's
    maneuver: str = ""

    def says(self, choice: Choice) -> bool:
        """Whether the creature's command, or else its sheet, answers a yes-or-no choice with yes."""
        return bool(self.creature) and self.creature.table.stated(self.creature.id, choice) == "true"


class Matchup:
    """Who rolls against whom, and how. Inside `with Matchup(...)`, that is the occasion for both sides' bonuses."""

    def __init__(self, attacker: Any, target: Any, weapon: Any = None, maneuver: str = "") -> None:
        self.attacker, self.target, self.weapon, self.maneuver = attacker, target, weapon, maneuver

    def __enter__(self) -> None:
        table = self.attacker.table
        self._outer, table.matchup = table.matchup, self

    def __exit__(self, *_: object) -> None:
        self.attacker.table.matchup = self._outer


@dataclass(frozen=True)
class Bonus:
    """What a trait adds to a statistic. A penalty is a negative one."""

    to: str
    value: int | str | Callable[[Occasion], int]
    """A number, the name of the option that holds it, or a function that works it out."""
    type: str = ""
    _: KW_ONLY
    when: Callable[[Occasion], object] | None = None
    label: str = ""
    """Its name in a sum. Default: the trait's."""
    printed: bool | None = None
    """Whether the printed totals of a sheet with this feat hold it already. Default: if it never varies."""

    @property
    def is_constant(self) -> bool:
        return self.when is None and not callable(self.value)

    def modifier(self, trait: str, occasion: Occasion) -> Modifier:
        value, rule = self.value, trait
        if self.when and not self.when(occasion):
            value = 0
        elif isinstance(value, str):
            value, rule = getattr(occasion.options, value), value
        return Modifier(self.label or trait, value(occasion) if callable(value) else int(value), rule, self.type)


class Stacking(NamedTuple):
    """A game's types of bonus. Of several of one type only the best counts, unless that type is `cumulative`."""

    types: Sequence[str] = ()
    cumulative: Sequence[str] = ()
    penalties_add_up: bool = True
    """Off, only the worst penalty of a type counts."""

    def apply(self, modifiers: Sequence[Modifier]) -> Sequence[Modifier]:
        """Those that count."""
        best: dict[tuple[str, bool], int] = {}
        rivals = [index for index, modifier in enumerate(modifiers) if modifier.type and self._competes(modifier)]
        if len(rivals) < 2:
            return modifiers
        for index in sorted(rivals, key=lambda index: -abs(modifiers[index].value)):
            best.setdefault((modifiers[index].type, modifiers[index].value > 0), index)
        return [one for index, one in enumerate(modifiers) if index not in rivals or index in best.values()]

    def beyond(self, modifiers: Iterable[Modifier], counted: Mapping[str, int]) -> list[Modifier]:
        """What is left of some modifiers once bonuses of their types have been `counted` already."""
        return [
            one._replace(value=max(one.value - max(counted[one.type], 0), 0))
            if one.value > 0 and one.type in counted and self._competes(one)
            else one
            for one in self.apply(list(modifiers))
        ]

    def _competes(self, modifier: Modifier) -> bool:
        return modifier.type not in self.cumulative and (modifier.value > 0 or not self.penalties_add_up)
