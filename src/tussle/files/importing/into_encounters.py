"""Writing what was imported as a new encounter, or into one that exists."""

import json
from dataclasses import replace
from pathlib import Path

import tomlkit

from tussle.core.grid import Space
from tussle.core.ruleset import Ruleset
from tussle.core.scene import Scene
from tussle.errors import BadInput
from tussle.files.documents import parse_document
from tussle.files.encounters import scene_of
from tussle.files.importing.haul import Haul
from tussle.files.importing.toml_tables import inline, section
from tussle.files.keys import look_up
from tussle.files.maps import Map
from tussle.files.placing import placed
from tussle.files.problems import validated


def new_encounter(haul: Haul, ruleset: Ruleset) -> tuple[str, Haul]:
    """The text of an encounter file, and the creatures as they are in it."""
    haul = _joining(haul, ruleset, None, None)
    return f'ruleset = "{ruleset.name}"\n{_map(haul)}{_combatants(haul, "combatants")}', haul


def added_to(text: str, folder: Path, haul: Haul, ruleset: Ruleset) -> tuple[str, Haul]:
    """Likewise for an encounter that exists. Its own text is kept as it is, and the result is known to load."""
    if not isinstance(document := parse_document(text), dict):
        raise BadInput("it is a list, not an encounter")
    if haul.map and look_up(document, "map") is not None:
        raise BadInput("it has a map already")
    peopled = look_up(document, "combatants") or look_up(document, "party")
    haul = _joining(haul, ruleset, scene_of(document, folder) if peopled else None, look_up(document, "map"))
    key = next((key for key in document if key.lower() == "combatants"), "combatants")
    if text.lstrip().startswith("{"):
        present = document.get(key) or []
        document[key] = [*(present if isinstance(present, list) else [present]), *haul.entries]
        document |= {"map": haul.map.table} if haul.map else {}
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    elif isinstance(array := (editable := _editable(text)).get(key), tomlkit.items.Array):
        array.extend(map(inline, haul.entries))
        text = editable.as_string() + _map(haul)
    else:
        text = text.rstrip("\n") + "\n" + _map(haul) + _combatants(haul, key)
    scene_of(parse_document(text), folder)
    return text, haul


def _joining(haul: Haul, ruleset: Ruleset, scene: Scene | None, map_table: object) -> Haul:
    """The creatures with ids of their own and, if the scene has positions, on open cells."""
    sheets = scene.sheets if scene else ()
    haul = haul.with_unique_ids(sheet.id for sheet in sheets)
    map_table = haul.map.table if haul.map else map_table
    if map_table is None and not (scene and scene.mapped):
        return haul
    terrain = validated(Map, map_table or {}).terrain
    grid = ruleset.grid(terrain, scene.options if scene else ruleset.options())
    taken = [Space(sheet.at, grid.span_of(sheet.size.span)) for sheet in sheets if sheet.at]
    width, height = terrain.size or (0, 0)
    entries = placed(grid, taken, haul.entries, taken[-1].at if taken else (width // 2, height // 2))
    return replace(haul, creatures=[one.changed(**entry) for one, entry in zip(haul.creatures, entries, strict=True)])


def _editable(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except tomlkit.exceptions.ParseError:  # curly quotes, which our own reader mends; appending still works
        return tomlkit.document()


def _map(haul: Haul) -> str:
    return section("[map]", haul.map.table) if haul.map else ""


def _combatants(haul: Haul, key: str) -> str:
    return "".join(section(f"[[{key}]]", entry) for entry in haul.entries)
