"""What every format is turned into, for the one reader of creatures."""

from dataclasses import dataclass

from tussle.core.importing import Edition


@dataclass(frozen=True)
class Block:
    """One creature as printed."""

    name: str
    lines: dict[str, str]
    """By the labels of `text.labels`, as in `{"cmd": "23 (27 vs. trip)"}`. Any other label goes to the notes."""
    edition: Edition | None = None
    """If the format says; otherwise the labels tell."""
