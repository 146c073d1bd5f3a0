"""Creatures and maps from the files that game masters already have."""

from tussle.files.importing.formats import import_all, import_bytes, import_file
from tussle.files.importing.results import Haul, Skipped

__all__ = ["Haul", "Skipped", "import_all", "import_bytes", "import_file"]
