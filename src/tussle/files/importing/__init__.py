"""Creatures and maps from the files that game masters already have.

`detecting` tells a file's format. `formats` and `text` turn it into blocks of labelled lines, and `stat_blocks` is the
one reader of those. A roster needs no such reader, since its columns are a sheet's own fields.
"""

from tussle.files.importing.detecting import import_bytes
from tussle.files.importing.folders import import_all
from tussle.files.importing.results import ImportResult

__all__ = ["ImportResult", "import_all", "import_bytes"]
