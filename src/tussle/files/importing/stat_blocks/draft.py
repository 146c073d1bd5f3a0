"""A creature part-way through being read."""

import re
from collections.abc import Iterable
from typing import Any

from tussle.core.importing import Edition
from tussle.core.sheet import Size
from tussle.files.importing.stat_blocks.ability_lines import abilities_in, description_of
from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.stat_blocks.punctuation import is_dash, leading_number, one_line, tidy
from tussle.spelling import quoted

_LONGEST_LINE = 3_000


class Draft:
    """`facts` has the keys of every d20 sheet; a ruleset later takes those that it knows."""

    def __init__(self, block: Block, feats: Iterable[str] = ()) -> None:
        self.modelled_feats = tuple(feats)
        self.facts: dict[str, Any] = {}
        self.warnings: list[str] = []
        self._unmodelled: dict[str, list[str]] = {}
        self.lines: dict[str, str] = {}
        self._taken: set[str] = set()
        for label, text in block.lines.items():
            if len(text) > _LONGEST_LINE:
                self.warn(f"{label}: only the first {_LONGEST_LINE:,} characters are kept")
            if line := one_line(tidy(text[:_LONGEST_LINE])):
                self.lines[label] = line
        self.edition = block.edition or self._edition()
        self.abilities = list(abilities_in(self.lines))
        """Those that no reader has claimed yet."""

    @property
    def size(self) -> Size:
        return Size[self.facts.get("size", "medium").upper()]

    def _edition(self) -> Edition:
        if self.lines.keys() & {"defenses", "threshold"} and "ac" not in self.lines:
            return Edition.SAGA
        older = self.lines.keys() & {"grapple", "attack", "full attack"}
        return Edition.D35 if older and not self.lines.keys() & {"cmb", "cmd"} else Edition.PATHFINDER

    def peek(self, *labels: str) -> str:
        """Some lines in lower case, which still go to the notes."""
        return "; ".join(self.lines[label] for label in labels if label in self.lines).lower()

    def take(self, label: str) -> str:
        """A line that the caller answers for: it reads it, or keeps what it cannot."""
        self._taken.add(label)
        return self.lines.get(label, "")

    def claim(self, pattern: str) -> list[re.Match[str]]:
        """The abilities that match, which the caller answers for."""
        matches = [(ability, re.fullmatch(pattern, ability.text)) for ability in self.abilities]
        self.abilities = [ability for ability, found in matches if not found]
        return [found for _, found in matches if found]

    def described(self, ability: str) -> str:
        return description_of(ability, self.lines)

    def remind(self, name: str, when: str) -> None:
        if (reminder := {"name": name, "when": when}) not in (reminders := self.facts.setdefault("reminders", [])):
            reminders.append(reminder)

    def number(self, label: str) -> int | None:
        text = self.take(label)
        number = leading_number(text)
        if number is None and not is_dash(text):
            self.puzzled(label, text)
        return number

    def put(self, key: str, value: object) -> None:
        if value not in (None, "", [], {}):
            self.facts[key] = value

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)

    def keep(self, label: str, text: str) -> None:
        """Understood, but with no effect in the rules."""
        self._unmodelled.setdefault(label, []).append(text)

    def puzzled(self, label: str, text: str) -> None:
        self.warn(f"{label}: {quoted(text)} was not understood, and is kept in the notes")
        self.keep(label, text)

    def leftovers(self) -> dict[str, str]:
        kept = {label: "; ".join(dict.fromkeys(texts)) for label, texts in self._unmodelled.items()}
        return kept | {label: text for label, text in self.lines.items() if label not in self._taken and text != "-"}
