"""Parties, each kept under a name as it stood after its last fight."""

import json
import sqlite3
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from tussle import limits
from tussle.core.fields import read_text
from tussle.errors import BadInput
from tussle.fight.exports import party_file
from tussle.fight.running import Fight, position_of
from tussle.files.documents import parse_document
from tussle.files.keys import look_up
from tussle.library.database import Database
from tussle.spelling import one_of, slug

_OF_AN_ENCOUNTER = ("at", "holds")

Tokens = dict[str, str]
"""The pictures on tokens, as an encounter has them."""


class Party(NamedTuple):
    id: int
    """Of this version of it."""
    name: str
    modified: float
    ruleset: str
    addons: list[str]
    combatants: list[dict[str, Any]]
    tokens: Tokens


class Keeping(NamedTuple):
    id: int
    replaced: int | None
    """The earlier version, which `restore` brings back."""


class Parties:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(
        self,
        name: str,
        ruleset: str,
        addons: Sequence[str],
        combatants: Sequence[dict[str, Any]],
        tokens: Tokens | None = None,
    ) -> Keeping:
        """It takes the place of any party of that name, and its pictures too unless some are given."""
        if not (name := read_text(name).strip()):
            raise BadInput("a party needs a name")
        if not combatants:
            raise BadInput("a party needs at least one member")
        limits.COMBATANTS.check(len(combatants))
        members = [{key: one[key] for key in one if slug(key) not in _OF_AN_ENCOUNTER} for one in combatants]
        with self._database.writing() as connection:
            replaced = _set_aside(connection, slug(name))
            if tokens is None:
                earlier = connection.execute("SELECT body FROM parties WHERE id = ?", (replaced,)).fetchone()
                tokens = json.loads(earlier[0])["tokens"] if earlier else {}
            body = json.dumps({"ruleset": ruleset, "addons": addons, "combatants": members, "tokens": tokens})
            added = connection.execute(
                "INSERT INTO parties VALUES (NULL, ?, ?, ?, NULL, ?)", (slug(name), name, time.time(), body)
            )
            assert added.lastrowid
            return Keeping(added.lastrowid, replaced)

    def keep_side(self, name: str, fight: Fight, side: str, tokens: Tokens | None = None) -> Keeping:
        """One side of a fight, with just what a party file carries over."""
        ruleset, file = position_of(fight).scene.ruleset, parse_document(party_file(fight, side))
        return self.keep(name, ruleset.name, list(ruleset.addons), look_up(file, "combatants"), tokens)

    def all(self) -> list[Party]:
        """The latest first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT id, name, modified, body FROM parties WHERE deleted IS NULL ORDER BY id DESC"
            )
            return [Party(version, name, modified, **json.loads(body)) for version, name, modified, body in rows]

    def named(self, name: str) -> Party:
        if not (parties := {party.name: party for party in self.all()}):
            raise BadInput("the library has no party yet")
        return parties[one_of("party", name, parties)]

    def remove(self, version: int) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE parties SET deleted = ? WHERE id = ?", (time.time(), version))

    def restore(self, version: int) -> None:
        """Bring back a party that was removed or replaced."""
        with self._database.writing() as connection:
            if not (row := connection.execute("SELECT key FROM parties WHERE id = ?", (version,)).fetchone()):
                raise BadInput("there is no such party")
            _set_aside(connection, row[0])
            connection.execute("UPDATE parties SET deleted = NULL WHERE id = ?", (version,))


def _set_aside(connection: sqlite3.Connection, key: str) -> int | None:
    """Remove the party of that name, if there is one, and give its id."""
    row = connection.execute("SELECT id FROM parties WHERE key = ? AND deleted IS NULL", (key,)).fetchone()
    connection.execute("UPDATE parties SET deleted = ? WHERE key = ? AND deleted IS NULL", (time.time(), key))
    return row[0] if row else None
