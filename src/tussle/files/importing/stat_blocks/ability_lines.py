"""The abilities that a block lists, one at a time, whichever line prints them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tussle.files.importing.stat_blocks.punctuation import is_dash, pieces

LISTING_LINES = (
    *("special attacks", "aura", "defensive abilities", "immune", "resist", "weaknesses"),
    *("sq", "hp extra", "senses"),
)
_PREFIXES = {"immune": "immune to ", "resist": "resist "}
_STARTS_A_LIST = re.compile(r"(immun|resist)[a-z]{0,5} to (.*)")
_ABILITY_HEADING = r"[A-Z][\w' -]{1,40} \((?:Ex|Su|Sp)\)"


class Ability(NamedTuple):
    label: str
    text: str
    """In lower case, as in `rend (2 claws, 1d6+3)` or `immune to fire`."""


def abilities_in(lines: Mapping[str, str]) -> Iterator[Ability]:
    for extra in pieces(lines.get("hp", "").lower(), r";|, |\bplus\b")[1:]:
        yield Ability("hp extra", extra)
    for label in LISTING_LINES:
        for text in _with_lists_joined(pieces(lines.get(label, "").lower().replace("*", "").removesuffix("."))):
            if listed := _STARTS_A_LIST.fullmatch(text):
                yield from _each("immune" if listed[1] == "immun" else "resist", listed[2])
            elif label in _PREFIXES:
                yield from _each(label, text)
            elif not is_dash(text):
                yield Ability(label, text)


def _each(label: str, text: str) -> list[Ability]:
    return [Ability(label, _PREFIXES[label] + one) for one in pieces(text, r",|\band\b") if not is_dash(one)]


def _with_lists_joined(texts: list[str]) -> list[str]:
    """3.5 prints `immunity to cold, fire, and poison` among its other qualities."""
    joined: list[str] = []
    for text in texts:
        joined.append(text)
        if text.startswith("and ") and (starts := [at for at, one in enumerate(joined) if _STARTS_A_LIST.match(one)]):
            joined[starts[-1] :] = [", ".join(joined[starts[-1] :])]
    return joined


def description_of(name: str, lines: Mapping[str, str]) -> str:
    """The paragraph under the block that explains an ability, in lower case."""
    heading = rf"(?i:\b{name} \((?:ex|su|sp)\)):? ?"
    found = re.search(rf"{heading}(.*?)(?=\. {_ABILITY_HEADING}|$)", lines.get("special abilities", ""))
    apart = (text for label, text in lines.items() if label.partition(" (")[0] == name)
    return (found[1] if found else next(apart, "")).lower()
