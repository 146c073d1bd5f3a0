"""What every format is turned into, for the one reader of creatures."""

from dataclasses import dataclass
from enum import StrEnum


class Edition(StrEnum):
    """The game that a block was printed for."""

    PATHFINDER = "Pathfinder"
    D35 = "3.5"
    SAGA = "Saga Edition"


@dataclass(frozen=True)
class Block:
    """One creature as printed."""

    name: str
    lines: dict[str, str]
    """By the labels of `text.labels`, as in `{"cmd": "23 (27 vs. trip)"}`. Any other label goes to the notes."""
    edition: Edition | None = None
    """If the format says; otherwise the labels tell."""
