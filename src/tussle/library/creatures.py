"""The creatures that have been imported, and finding them by name."""

import hashlib
import json
import re
import sqlite3
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tussle.core.fields import read_text
from tussle.files.importing.results import Imported, id_from
from tussle.library.database import Database
from tussle.spelling import plain, slug

_OF_AN_ENCOUNTER = ("side", "at", "holds")
_STARTS_THE_NAME, _STARTS_A_WORD, _WITHIN_A_WORD = _RANKS = (0, 1, 2)
_SHORTEST_ENDING = 3  # letters
_LAST_LETTER = "\U0010ffff"


class KeptCreature(NamedTuple):
    id: int
    name: str
    source: str
    warnings: list[str]
    sheet: dict[str, Any]
    """With the keys of an encounter's combatant."""


class Creatures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, ruleset: str, creatures: Iterable[Imported]) -> list[int]:
        """The ids of those that are new. Namesakes that differ in anything are all kept."""
        new = []
        with self._database.writing() as connection:
            for creature in creatures:
                sheet = _on_its_own(creature.entry)
                digest = hashlib.sha256(json.dumps(sheet, sort_keys=True).encode()).hexdigest()
                name, source = sheet.get("name") or sheet["id"], read_text(creature.source)
                connection.execute(
                    "INSERT OR IGNORE INTO creatures VALUES (NULL, ?, ?, 0, ?, ?, ?, ?)",  # as if removed, until listed
                    (ruleset, digest, name, source, json.dumps(creature.warnings), json.dumps(sheet)),
                )
                found = connection.execute(
                    "SELECT id FROM creatures WHERE ruleset = ? AND digest = ?", (ruleset, digest)
                )
                new += _relist(connection, found.fetchone(), listed=True)
        return new

    def search(self, ruleset: str, text: str = "", most: int | None = None) -> list[KeptCreature]:
        """Those whose names hold every word of `text`. Names that start with it come first."""
        with self._database.reading() as connection:
            found: dict[int, None] = {}
            for creature in _matches(connection, ruleset, _words(text)):
                if len(found) == most:
                    break
                found[creature] = None
            return [_kept(connection, creature) for creature in found]

    def rulesets(self) -> dict[str, int]:
        """How many creatures each has."""
        with self._database.reading() as connection:
            counts = "SELECT ruleset, count(*) FROM creature_terms WHERE rank = ? GROUP BY ruleset"
            return dict(connection.execute(counts, (_STARTS_THE_NAME,)))

    def by_source(self, ruleset: str) -> dict[str, list[int]]:
        """The ids of each file's creatures. Those that were pasted are under the empty name."""
        sources = defaultdict(list)
        with self._database.reading() as connection:
            query = "SELECT source, id FROM creatures WHERE ruleset = ? AND deleted IS NULL ORDER BY id"
            for source, creature in connection.execute(query, (ruleset,)):
                sources[source].append(creature)
        return dict(sources)

    def remove(self, ids: Iterable[int]) -> None:
        with self._database.writing() as connection:
            _relist(connection, ids, listed=False)

    def restore(self, ids: Iterable[int]) -> None:
        with self._database.writing() as connection:
            _relist(connection, ids, listed=True)


def _on_its_own(entry: dict[str, Any]) -> dict[str, Any]:
    """Without what it owes to its neighbours in the file, such as the number in `orc-2`."""
    sheet = {key: value for key, value in entry.items() if slug(key) not in _OF_AN_ENCOUNTER}
    return sheet | {"id": id_from(sheet.get("name") or "") or sheet["id"]}


def _words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = "".join(one for one in unicodedata.normalize("NFD", plain(text)) if not unicodedata.combining(one))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", letters))


def _terms(words: list[str]) -> set[tuple[int, str]]:
    """What a name is listed under. With the endings of its words, `bear` finds the owlbear with no scan."""
    endings = {word[start:] for word in words for start in range(1, len(word) - _SHORTEST_ENDING + 1)}
    return {
        (_STARTS_THE_NAME, " ".join(words)),
        *((_STARTS_A_WORD, word) for word in words),
        *((_WITHIN_A_WORD, ending) for ending in endings),
    }


def _relist(connection: sqlite3.Connection, ids: Iterable[int], *, listed: bool) -> list[int]:
    """Put creatures into the search, or take them out. The ids of those for which that is a change."""
    changed = []
    for creature in ids:
        row = connection.execute(
            "SELECT ruleset, name FROM creatures WHERE id = ? AND (deleted IS NULL) != ?", (creature, listed)
        ).fetchone()
        if row:
            ruleset, words = row[0], _words(row[1])
            connection.executemany(
                "INSERT INTO creature_terms VALUES (?, ?, ?, ?, ?)"
                if listed
                else "DELETE FROM creature_terms WHERE (ruleset, rank, term, words, creature) = (?, ?, ?, ?, ?)",
                [(ruleset, rank, term, " ".join(words), creature) for rank, term in _terms(words)],
            )
            deleted = None if listed else time.time()
            connection.execute("UPDATE creatures SET deleted = ? WHERE id = ?", (deleted, creature))
            changed.append(creature)
    return changed


def _matches(connection: sqlite3.Connection, ruleset: str, wanted: list[str]) -> Iterator[int]:
    """The best first, and some more than once. Only as much of the index is read as is asked for."""
    for rank in _RANKS if wanted else [_STARTS_THE_NAME]:
        start = " ".join(wanted) if rank == _STARTS_THE_NAME else max(wanted, key=len)
        rows = connection.execute(
            "SELECT creature, words FROM creature_terms WHERE ruleset = ? AND rank = ? AND term BETWEEN ? AND ?"
            " ORDER BY term, words, creature",
            (ruleset, rank, start, start + _LAST_LETTER),
        )
        yield from (creature for creature, words in rows if all(word in words for word in wanted))


def _kept(connection: sqlite3.Connection, creature: int) -> KeptCreature:
    query = "SELECT name, source, warnings, body FROM creatures WHERE id = ?"
    name, source, warnings, body = connection.execute(query, (creature,)).fetchone()
    return KeptCreature(creature, name, source, json.loads(warnings), json.loads(body))
