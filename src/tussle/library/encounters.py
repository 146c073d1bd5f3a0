"""The encounters of the library, finished or not."""

import hashlib
import json
import secrets
import sqlite3
import time
from typing import Any, NamedTuple

from tussle import limits
from tussle.core.fields import read_text
from tussle.errors import BadInput, StorageError
from tussle.files.pictures import Pictures
from tussle.library.database import Database

UNTITLED = "Untitled encounter"


class Summary(NamedTuple):
    id: str
    title: str
    ruleset: str
    creatures: int
    modified: float
    deleted: bool


class Kept(NamedTuple):
    id: str
    revision: str
    encounter: dict[str, Any]
    pictures: Pictures


class Edit(NamedTuple):
    """Which change this is. Edits may come late, twice or out of order, and the latest of an editor's still wins."""

    editor: str
    """One opening of an encounter, as in one tab."""
    number: int = 0
    opened_at: str = ""
    """The revision that the editor started from."""

    @property
    def revision(self) -> str:
        return f"{self.editor}:{self.number}"


class Encounters:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self) -> list[Summary]:
        """The latest first, deleted ones included."""
        with self._database.reading() as sql:
            rows = sql.execute(
                "SELECT id, title, ruleset, creatures, modified, deleted IS NOT NULL"
                " FROM encounters ORDER BY modified DESC"
            )
            return [Summary._make([*row, bool(deleted)]) for *row, deleted in rows]

    def get(self, key: str) -> Kept:
        with self._database.reading() as sql:
            return self._read(sql, key)

    def save(self, key: str, edit: Edit, encounter: dict[str, Any], pictures: Pictures | None = None) -> str:
        """The id that it is kept under: `key`, or a copy's if somebody else has changed that one meanwhile.

        Without `pictures`, those that it has stay.
        """
        with self._database.writing() as sql:
            original = key
            while row := sql.execute("SELECT revision FROM encounters WHERE id = ?", (key,)).fetchone():
                editor, _, number = row[0].rpartition(":")
                if editor == edit.editor and int(number) >= edit.number:
                    return key
                if editor == edit.editor or row[0] == edit.opened_at:
                    break
                original, key = key, _id_of_copy(key, edit.editor)
            if pictures is None and not row:
                pictures = self._read(sql, original).pictures if original != key else Pictures()
            _write(sql, key, edit, encounter, pictures)
            return key

    def rename(self, key: str, title: str) -> None:
        with self._database.writing() as sql:
            _write(sql, key, Edit(_new_id()), self._read(sql, key).encounter | {"title": read_text(title)})

    def duplicate(self, key: str) -> str:
        """The copy's id."""
        with self._database.writing() as sql:
            kept, copy = self._read(sql, key), _new_id()
            title = f"{_title(kept.encounter)} (copy)"
            _write(sql, copy, Edit(copy), kept.encounter | {"title": title}, kept.pictures)
            return copy

    def set_deleted(self, key: str, deleted: bool) -> None:
        """A deleted encounter is only set aside, so that it can be restored."""
        with self._database.writing() as sql:
            when = time.time() if deleted else None
            if not sql.execute("UPDATE encounters SET deleted = ? WHERE id = ?", (when, key)).rowcount:
                raise _missing()

    def _read(self, sql: sqlite3.Connection, key: str) -> Kept:
        row = sql.execute(
            "SELECT revision, encounters.body, encounter_pictures.body"
            " FROM encounters JOIN encounter_pictures ON encounter = id WHERE id = ?",
            (key,),
        ).fetchone()
        if not row:
            raise _missing()
        try:
            return Kept(key, row[0], json.loads(row[1]), Pictures.model_validate_json(row[2]))
        except ValueError:
            raise StorageError(f"{self._database.path}: the file is damaged: that encounter cannot be read") from None


def _write(
    sql: sqlite3.Connection, key: str, edit: Edit, encounter: dict[str, Any], pictures: Pictures | None = None
) -> None:
    body = json.dumps(encounter, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    limits.FILE_BYTES.check(len(body))
    combatants = encounter.get("combatants")
    creatures = len(combatants) if isinstance(combatants, list) else 0
    ruleset = read_text(str(encounter.get("ruleset") or ""))
    sql.execute(
        "INSERT OR REPLACE INTO encounters VALUES (?, ?, ?, NULL, ?, ?, ?, ?)",
        (key, edit.revision, time.time(), _title(encounter), ruleset, creatures, body.decode()),
    )
    if pictures is not None:
        limits.PICTURE_BYTES.check(len(shown := pictures.model_dump_json()))
        sql.execute("INSERT OR REPLACE INTO encounter_pictures VALUES (?, ?)", (key, shown))


def _title(encounter: dict[str, Any]) -> str:
    return read_text(str(encounter.get("title") or "")) or UNTITLED


def _new_id() -> str:
    return secrets.token_hex(5)


def _id_of_copy(key: str, editor: str) -> str:
    """Always the same, so that all of an editor's later edits reach the one copy."""
    return hashlib.sha256(f"{key}:{editor}".encode()).hexdigest()[:10]


def _missing() -> BadInput:
    return BadInput("there is no such encounter in the library")
