"""What a game says about reading stat blocks for it. The reading itself is in `files.importing`."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Protocol


class Edition(StrEnum):
    """The game that a block was printed for."""

    PATHFINDER = "Pathfinder"
    D35 = "3.5"
    SAGA = "Saga Edition"


class CreatureFacts(Protocol):
    """What has been read from a block so far."""

    facts: dict[str, Any]
    """By the keys of a sheet."""

    def peek(self, *labels: str) -> str:
        """Some of the block's own lines, in lower case."""

    def put(self, key: str, value: Any) -> None:
        """Set a fact, unless there is nothing to set it to."""

    def keep(self, label: str, text: str) -> None:
        """Leave something in the creature's notes."""

    def warn(self, warning: str) -> None: ...


class ImportTarget(NamedTuple):
    own_edition: Edition
    """The one whose printed maneuver totals hold in this game."""
    conversions: Mapping[Edition, Sequence[Callable[[CreatureFacts], None]]]
    """For each edition that it takes, what turns that edition's facts into its own."""
    formulas: Mapping[str, tuple[str, Callable[[Any], int]]] = {}
    """By the field of each printed total: its name, and the formula to check it against, which takes a profile."""
