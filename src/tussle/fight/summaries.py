"""What a list says of each saved fight. It is remembered, so that only a file that has changed is read again."""

import os
from collections.abc import Mapping
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from tussle.errors import StorageError
from tussle.fight.journal import Journal, misshapen_as_damaged
from tussle.files.keys import look_up

_WORTH_WRITING = 20  # files read; fewer take less time to read again than all the summaries do to write


class Stamp(NamedTuple):
    """Changes whenever a file does."""

    written: int  # in nanoseconds
    touched: int
    size: int
    inode: int


class Summary(NamedTuple):
    id: str
    path: Path
    modified: datetime
    title: str
    ruleset: str = ""
    round: int = 0
    creatures: tuple[str, ...] = ()
    identity: str = ""
    problem: str = ""
    """Why the file cannot be read."""


class _Known(NamedTuple):
    stamp: Stamp
    summary: Summary
    text: str  # what a search looks in


_STORED = TypeAdapter(dict[str, _Known])


def stamp_of(path: Path | str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 (a Path for each file of a search would take longer than all the rest)
    except (OSError, ValueError):
        return None
    return Stamp(status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


class Summaries:
    """`cache` is a file that spares the next process the reading. Nothing is lost with it."""

    def __init__(self, cache: Path) -> None:
        self._cache, self._unwritten = cache, 0
        self._known: dict[str, _Known] = {}
        with suppress(OSError, ValueError):
            self._known = _STORED.validate_json(cache.read_bytes())

    def matching(self, files: Mapping[str, Path | str], words: str) -> list[Summary]:
        """Of files by their names, latest first."""
        found = sorted(self._current(files).values(), key=lambda one: one.stamp, reverse=True)
        for word in words.casefold().split():
            found = [one for one in found if word in one.text]
        return [one.summary for one in found]

    def _current(self, files: Mapping[str, Path | str]) -> dict[str, _Known]:
        known = {}
        for name, path in files.items():
            if not (stamp := stamp_of(path)):
                continue
            one = self._known.get(name)
            if not one or one.stamp != stamp or one.summary.problem:  # a problem may pass, as a lock does
                one = _read(name, Path(path), stamp)
                self._unwritten += not one.summary.problem
            known[name] = one
        self._known = known
        if self._unwritten >= _WORTH_WRITING:
            self._unwritten = 0
            with suppress(OSError, ValueError):
                self._cache.write_bytes(_STORED.dump_json(known))
        return known


def _read(name: str, path: Path, stamp: Stamp) -> _Known:
    """It runs no rule, so a fight is listed even if its game or an add-on is missing."""
    summary = Summary(name, path, datetime.fromtimestamp(stamp.written / 1e9, UTC), name)
    try:
        with misshapen_as_damaged(path), closing(Journal.open(path)) as journal:
            position = journal.record(journal.latest().now).position or {}
            encounter, _ = journal.encounter(position["encounter"])
            summary = summary._replace(
                title=str(journal.note("title") or encounter["title"] or name),
                ruleset=str(encounter["ruleset"]),
                round=int(position["round"]),
                creatures=tuple(str(look_up(one, "name") or look_up(one, "id")) for one in encounter["combatants"]),
                identity=journal.identity,
            )
    except StorageError as error:
        summary = summary._replace(problem=str(error).removeprefix(f"{path}: "))
    return _Known(stamp, summary, " ".join([name, summary.title, summary.ruleset, *summary.creatures]).casefold())
