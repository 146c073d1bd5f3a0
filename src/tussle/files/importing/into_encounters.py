"""Writing what was imported as a new encounter, or into one that exists."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import tomlkit

from tussle.catalog import AddonSource
from tussle.core.grid import Space
from tussle.core.ruleset import Ruleset
from tussle.core.scene import Scene
from tussle.errors import BadInput
from tussle.files.documents import parse_document
from tussle.files.encounters import scene_of
from tussle.files.importing.results import ImportResult
from tussle.files.importing.toml_tables import inline, section
from tussle.files.keys import look_up
from tussle.files.maps import Map
from tussle.files.placing import placed
from tussle.files.problems import validated


def new_encounter(imported: ImportResult, ruleset: Ruleset) -> tuple[str, ImportResult]:
    """The text of an encounter file, and the creatures as they are in it."""
    imported = _joining(imported, ruleset, None, None)
    return f'ruleset = "{ruleset.name}"\n{_map(imported)}{_combatants(imported, "combatants")}', imported


def added_to(
    text: str, folder: Path, imported: ImportResult, ruleset: Ruleset, addons: Sequence[AddonSource] = ()
) -> tuple[str, ImportResult]:
    """Likewise for an encounter that exists. Its own text is kept as it is, and the result is known to load."""
    if not isinstance(document := parse_document(text), dict):
        raise BadInput("it is a list, not an encounter")
    if imported.map and look_up(document, "map") is not None:
        raise BadInput("it has a map already")
    peopled = look_up(document, "combatants") or look_up(document, "party")
    imported = _joining(
        imported, ruleset, scene_of(document, folder, addons) if peopled else None, look_up(document, "map")
    )
    key = next((key for key in document if key.lower() == "combatants"), "combatants")
    if text.lstrip().startswith("{"):
        present = document.get(key) or []
        document[key] = [*(present if isinstance(present, list) else [present]), *imported.entries]
        document |= {"map": imported.map.table} if imported.map else {}
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    elif isinstance(array := (editable := _editable(text)).get(key), tomlkit.items.Array):
        array.extend(map(inline, imported.entries))
        text = editable.as_string() + _map(imported)
    else:
        text = text.rstrip("\n") + "\n" + _map(imported) + _combatants(imported, key)
    scene_of(parse_document(text), folder, addons)
    return text, imported


def _joining(imported: ImportResult, ruleset: Ruleset, scene: Scene | None, map_table: object) -> ImportResult:
    """The creatures with ids of their own and, if the scene has positions, on open cells."""
    sheets = scene.sheets if scene else ()
    imported = imported.with_unique_ids(sheet.id for sheet in sheets)
    map_table = imported.map.table if imported.map else map_table
    if map_table is None and not (scene and scene.mapped):
        return imported
    terrain = validated(Map, map_table or {}).terrain
    grid = ruleset.grid(terrain, scene.options if scene else ruleset.options())
    taken = [Space(sheet.at, grid.span_of(sheet.span)) for sheet in sheets if sheet.at]
    width, height = terrain.size or (0, 0)
    entries = placed(grid, taken, imported.entries, taken[-1].at if taken else (width // 2, height // 2))
    return replace(
        imported, creatures=[one.changed(**entry) for one, entry in zip(imported.creatures, entries, strict=True)]
    )


def _editable(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except tomlkit.exceptions.ParseError:  # curly quotes, which our own reader mends; appending still works
        return tomlkit.document()


def _map(imported: ImportResult) -> str:
    return section("[map]", imported.map.table) if imported.map else ""


def _combatants(imported: ImportResult, key: str) -> str:
    return "".join(section(f"[[{key}]]", entry) for entry in imported.entries)
