"""What an import gives: creatures, those that could not be read, and a map."""

import re
from collections import Counter
from collections.abc import Generator, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tussle.core.fields import RESERVED_WORDS, read_text
from tussle.files.importing.stat_blocks.block import Block
from tussle.spelling import one_of, plain, slug

_STEM = 54  # leaves room for a number within the longest id


def id_from(name: str) -> str:
    """Empty, if the name has no letter or digit."""
    made = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", plain(name))))[:_STEM].rstrip("-")
    return f"the-{made}" if made in RESERVED_WORDS else made


class Imported(NamedTuple):
    entry: dict[str, Any]
    """With the keys of an encounter's combatant."""
    warnings: list[str]
    source: str = ""
    """The name of its file, if that is known."""

    def changed(self, **keys: object) -> "Imported":
        return self._replace(entry=self.entry | keys)


class BlockInFile(NamedTuple):
    """A stat block, with what its file says besides."""

    block: Block
    side: str = ""
    warnings: tuple[str, ...] = ()


class Skipped(NamedTuple):
    name: str
    reason: str


class ImportedMap(NamedTuple):
    table: dict[str, Any]
    """An encounter's `map`."""
    picture: str
    """A data URL, or empty."""
    warnings: list[str]


@dataclass(frozen=True)
class ImportResult:
    creatures: list[Imported] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    map: ImportedMap | None = None

    @property
    def entries(self) -> list[dict[str, Any]]:
        return [creature.entry for creature in self.creatures]

    def with_unique_ids(self, taken: Iterable[str] = ()) -> "ImportResult":
        """With ids that differ from each other and from those `taken`: a second `orc` becomes `orc-2`."""
        used, copies, creatures = set(map(slug, taken)), Counter[str](), []
        for creature in self.creatures:
            name = first = creature.entry["id"]
            while slug(name) in used:
                copies[slug(first)] += 1
                name = f"{first[:_STEM]}-{copies[slug(first)] + 1}"
            used.add(slug(name))
            creatures.append(creature.changed(id=name))
        return replace(self, creatures=creatures)

    def only(self, names: Iterable[str]) -> "ImportResult":
        """Just the creatures with these ids or names."""
        known = {one.entry["name"]: one for one in reversed(self.creatures) if "name" in one.entry}
        known |= {one.entry["id"]: one for one in self.creatures}
        reasons = {name: reason for name, reason in self.skipped if name not in known}
        chosen = [one_of("creature", name, [*known, *reasons]) for name in names]
        skipped = [Skipped(name, reasons[name]) for name in chosen if name in reasons]
        return ImportResult([known[name] for name in chosen if name in known], skipped, self.map).with_unique_ids()

    def on_side(self, side: str) -> "ImportResult":
        return replace(self, creatures=[creature.changed(side=side) for creature in self.creatures])

    def view(self) -> dict[str, Any]:
        """As JSON, for the command line and the HTTP API."""
        return {
            "creatures": self.entries,
            "skipped": [{"name": read_text(name), "reason": reason} for name, reason in self.skipped],
            "warnings": {one.entry["id"]: one.warnings for one in self.creatures if one.warnings},
            "map": self.map.table if self.map else None,
            "map_warnings": self.map.warnings if self.map else [],
        }


Steps = Generator[float, None, ImportResult]
"""An import under way. It yields the share that is done, and returns the result."""


def finished(steps: Steps) -> ImportResult:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: ImportResult = end.value
        return result
