"""The library's one SQLite file, which lies beside the saved fights."""

from pathlib import Path

from tussle.fight.store_file import Layout, StoreFile

FORMAT = 1
_APPLICATION = int.from_bytes(b"TusL")
_SCHEMA = [
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE encounters (
        id TEXT PRIMARY KEY, revision INTEGER NOT NULL, modified REAL NOT NULL, deleted REAL,
        title TEXT NOT NULL, ruleset TEXT NOT NULL, creatures INTEGER NOT NULL, body TEXT NOT NULL
    )""",
    "CREATE TABLE encounter_pictures (encounter TEXT PRIMARY KEY, body TEXT NOT NULL)",
    """CREATE TABLE creatures (
        id INTEGER PRIMARY KEY, ruleset TEXT NOT NULL, digest TEXT NOT NULL, deleted REAL,
        name TEXT NOT NULL, source TEXT NOT NULL, warnings TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (ruleset, digest)
    )""",
    """CREATE TABLE creature_terms (
        ruleset TEXT, rank INTEGER, term TEXT, words TEXT, creature INTEGER,
        PRIMARY KEY (ruleset, rank, term, words, creature)
    ) WITHOUT ROWID""",
    """CREATE TABLE parties (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, modified REAL NOT NULL, deleted REAL,
        body TEXT NOT NULL
    )""",
]


class Database(StoreFile):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "library.sqlite", Layout("a library", _APPLICATION, FORMAT, _SCHEMA))
