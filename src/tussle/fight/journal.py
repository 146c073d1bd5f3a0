"""A fight's history in SQLite, in memory or in one file. Records are only ever appended. See docs/saved-fights.md."""

import json
import os
import sqlite3
import struct
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tussle.errors import BadInput, StorageError
from tussle.fight.snapshots import FORMAT
from tussle.files.encounters import SUFFIX, is_save

_APPLICATION = int.from_bytes(b"Tusl")
_PATIENCE = 10  # seconds to wait for another process to finish its write
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE encounters (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL);
    CREATE TABLE records (revision INTEGER PRIMARY KEY, request TEXT, body TEXT NOT NULL, checksum INTEGER NOT NULL);
    CREATE INDEX by_request ON records (request) WHERE request IS NOT NULL;
"""


class Record(NamedTuple):
    """One thing that happened. The latest also says where the fight stands."""

    revision: int
    kind: Literal["start", "command", "pause", "undo", "redo"]
    command: str
    events: list[dict[str, Any]]
    now: int
    """The record that holds the current position: this one, for a start or a command."""
    attempts: int
    """How many commands have been tried. With the seed, it gives the next one its dice."""
    undo: int | None = None
    """The undo that a redo would reverse."""
    succeeded: bool | None = None
    position: dict[str, Any] | None = None
    """The `encounter`, the `round` and the `state`."""
    pending: dict[str, Any] | None = None
    """A paused command's `prompt`, its `answers` so far, `own_dice`, and how many events it has `reported`.

    One that was opened again is a `copy_of` a record, and may have another `ahead` for a redo. After a late bonus it
    has the rolls and choices that were `seen`.
    """


class Journal:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self._db = connection
        self.path = path

    @classmethod
    def in_memory(cls) -> "Journal":
        connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        connection.executescript(_SCHEMA)
        return cls(connection, None)

    @classmethod
    def open(cls, path: Path) -> "Journal":
        _check_header(path)
        with explained(path):
            address = f"{path.resolve().as_uri()}?mode=rw"
            connection = sqlite3.connect(
                address, timeout=_PATIENCE, isolation_level=None, check_same_thread=False, uri=True
            )
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA trusted_schema = OFF")
        return cls(connection, path)

    def copy_to(self, path: Path) -> "Journal":
        """Write the whole history to a new file, which appears complete or not at all."""
        check_free(path)
        with explained(path), tempfile.TemporaryDirectory(prefix=".tussle-", dir=path.parent) as folder:
            with closing(sqlite3.connect(draft := Path(folder, "draft"))) as copy:
                self._db.backup(copy)
            try:
                os.link(draft, path)  # unlike a rename, this never replaces a file
            except FileExistsError:
                check_free(path)
            except OSError:  # a file system without links
                check_free(path)
                draft.rename(path)
        return Journal.open(path)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All that is appended inside is kept, or none of it, and no other process writes meanwhile."""
        with explained(self.path):
            self._db.execute("BEGIN IMMEDIATE")
            try:
                changes = self._db.total_changes
                yield
                if self._db.total_changes > changes and self._db.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
                    self._db.execute(f"PRAGMA user_version = {FORMAT}")  # an older release would misread what is new
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def append(self, record: Record, request: str | None = None) -> Record:
        self._db.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?)", (record.revision, request, *_sealed(record._asdict()))
        )
        return record

    def add_encounter(self, document: dict[str, Any], seed: int) -> int:
        body = _sealed({"encounter": document, "seed": seed})
        return self._db.execute("INSERT INTO encounters VALUES (NULL, ?, ?)", body).lastrowid or 0

    def encounter(self, number: int) -> tuple[dict[str, Any], int]:
        """An encounter's document, and the fight's seed."""
        body = self._one("SELECT body, checksum FROM encounters WHERE id = ?", number)
        return body["encounter"], body["seed"]

    def record(self, revision: int) -> Record:
        return Record(**self._one("SELECT body, checksum FROM records WHERE revision = ?", revision))

    def latest(self) -> Record:
        return Record(**self._one("SELECT body, checksum FROM records ORDER BY revision DESC LIMIT 1"))

    def since(self, revision: int) -> list[Record]:
        rows = self._all("SELECT body, checksum FROM records WHERE revision > ? ORDER BY revision", revision)
        return [Record(**row) for row in rows]

    def made_by(self, request: str) -> list[Record]:
        rows = self._all("SELECT body, checksum FROM records WHERE request = ? ORDER BY revision", request)
        return [Record(**row) for row in rows]

    def _all(self, query: str, *values: object) -> list[dict[str, Any]]:
        with explained(self.path):
            rows = self._db.execute(query, values).fetchall()
        if not all(isinstance(body, str) and zlib.crc32(body.encode()) == checksum for body, checksum in rows):
            raise StorageError(f"{self.path}: the file is damaged: a record fails its checksum")
        return [json.loads(body) for body, _ in rows]

    def _one(self, query: str, *values: object) -> dict[str, Any]:
        if not (rows := self._all(query, *values)):
            raise StorageError(f"{self.path}: the file is damaged: a record is missing")
        return rows[0]


def check_free(path: Path) -> None:
    if not is_save(path):
        raise BadInput(f"{path}: the name of a saved fight must end in {SUFFIX}")
    if os.path.lexists(path):
        raise BadInput(f"{path} exists, and is never overwritten. To go on with that fight, give it as FILE")


def _sealed(body: dict[str, Any]) -> tuple[str, int]:
    text = json.dumps(body, separators=(",", ":"), default=str)
    return text, zlib.crc32(text.encode())


def _check_header(path: Path) -> None:
    """Tell whose file it is without SQLite, which may write to a database merely by opening it."""
    with explained(path), path.open("rb") as file:
        header = file.read(100)
    if len(header) < 100 or not header.startswith(b"SQLite format 3\0"):
        raise StorageError(f"{path}: it is not a saved fight, or its start is damaged")
    version, _, application = struct.unpack(">3I", header[60:72])
    if application != _APPLICATION:
        raise StorageError(f"{path}: it is some other program's database, not a saved fight")
    if version > FORMAT:
        raise StorageError(f"{path}: it is in format {version}, from a newer Tussle. This one reads up to {FORMAT}")


_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk refused the write, and may be full",
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "the file or its folder cannot be written to",
    "SQLITE_BUSY": "another program is keeping it locked",
}


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path}: {(error.strerror or str(error)).lower()}") from None
    except sqlite3.Error as error:
        kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        cause = _CAUSES.get(kind, f"the file is damaged ({error})")
        raise StorageError(f"{path}: {cause}. Nothing has changed") from None
