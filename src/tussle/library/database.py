"""The library's one SQLite file, which lies beside the saved fights."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tussle.errors import StorageError
from tussle.fight.journal import explained

FORMAT = 1
_APPLICATION = int.from_bytes(b"TusL")
_PATIENCE = 10  # seconds to wait for another process to finish its write
_SCHEMA = [
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE encounters (
        id TEXT PRIMARY KEY, revision INTEGER NOT NULL, modified REAL NOT NULL, deleted REAL,
        title TEXT NOT NULL, ruleset TEXT NOT NULL, creatures INTEGER NOT NULL, body TEXT NOT NULL
    )""",
    "CREATE TABLE encounter_pictures (encounter TEXT PRIMARY KEY, body TEXT NOT NULL)",
]


class Database:
    """Each use has a connection of its own, so any thread or process may have one. The first write makes the file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "library.sqlite"

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """All that is read inside is of one moment."""
        with explained(self.path):
            written = self.path.exists() and self.path.stat().st_size > 0
        with self._transaction(self.path if written else ":memory:", "BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside is kept, or none of it, and nobody else writes meanwhile."""
        with self._transaction(self.path, "BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, place: Path | str, begin: str) -> Iterator[sqlite3.Connection]:
        with explained(self.path), closing(sqlite3.connect(place, _PATIENCE, isolation_level=None)) as connection:
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.execute(begin)
            if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                self._check(connection)
            else:
                for statement in _SCHEMA:
                    connection.execute(statement)
            yield connection
            connection.execute("COMMIT")  # closing without it rolls back

    def _check(self, connection: sqlite3.Connection) -> None:
        # SQLite reads the header, since closing the file by any other way would release every thread's lock on it.
        if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise StorageError(f"{self.path}: it is some other program's database, not a library")
        if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise StorageError(
                f"{self.path}: it is in format {version}, from a newer Tussle. This one reads up to {FORMAT}"
            )
