"""Importing several files and folders as one."""

from collections.abc import Sequence
from pathlib import Path

from tussle import limits
from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput
from tussle.files.documents import read_bytes
from tussle.files.importing.detecting import import_bytes
from tussle.files.importing.results import Imported, ImportResult, Skipped

_HIDDEN = (".", "~$")  # the second is Excel's lock file


def import_all(paths: Sequence[Path], ruleset: str | Ruleset) -> ImportResult:
    """Among several files, one that cannot be read is skipped like a creature."""
    files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
    creatures: list[Imported] = []
    skipped: list[Skipped] = []
    first_map = None
    for file in files:
        try:
            imported = import_bytes(read_bytes(file, limits.IMPORT_BYTES), ruleset)
        except BadInput as error:
            if len(files) == 1 or not file.exists():
                raise BadInput(f"{file}: {error}") from None
            imported = ImportResult(skipped=[Skipped(file.name, str(error))])
        creatures += imported.creatures
        skipped += imported.skipped
        if imported.map and first_map:
            skipped.append(Skipped(file.name, "only one map can be imported at a time"))
        first_map = first_map or imported.map
    return ImportResult(creatures, skipped, first_map).with_unique_ids()


def _files_in(folder: Path) -> list[Path]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part.startswith(_HIDDEN) for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise BadInput(f"{folder}: the folder has no files")
    return files
