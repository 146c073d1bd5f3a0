"""Writing what was imported as a new encounter, or into one that exists."""

import json
from pathlib import Path
from typing import Any

import tomlkit

from tussle.core.grid import Space
from tussle.core.ruleset import Ruleset
from tussle.core.scene import Scene
from tussle.errors import BadInput
from tussle.files.documents import parse_document
from tussle.files.encounters import scene_of
from tussle.files.importing.results import Haul
from tussle.files.maps import Map
from tussle.files.placing import placed
from tussle.files.problems import look_up, validated


def new_encounter(haul: Haul, ruleset: Ruleset) -> str:
    return f'ruleset = "{ruleset.name}"\n{_tables(haul, newcomers(haul, ruleset, None, None))}'


def newcomers(haul: Haul, ruleset: Ruleset, scene: Scene | None, map_table: object) -> list[dict[str, Any]]:
    """The creatures as they join a scene: with ids of their own and, if it has positions, on open cells."""
    sheets = scene.sheets if scene else ()
    entries = haul.beside(sheet.id for sheet in sheets).entries
    map_table = haul.map.table if haul.map else map_table
    if map_table is None and not (scene and scene.mapped):
        return entries
    terrain = validated(Map, map_table or {}).terrain
    grid = ruleset.grid(terrain, scene.options if scene else ruleset.options())
    taken = [Space(sheet.at, grid.span_of(sheet.size.span)) for sheet in sheets if sheet.at]
    width, height = terrain.size or (0, 0)
    return placed(grid, taken, entries, taken[-1].at if taken else (width // 2, height // 2))


def scene_so_far(document: object, folder: Path | None) -> Scene | None:
    """An encounter that is only a map so far has no scene."""
    return scene_of(document, folder) if look_up(document, "combatants") or look_up(document, "party") else None


def added_to(text: str, folder: Path, haul: Haul, ruleset: Ruleset) -> str:
    """An encounter file with more in it. Its own text is kept as it is, and the result is known to load."""
    document = parse_document(text)
    if haul.map and look_up(document, "map") is not None:
        raise BadInput("it has a map already")
    entries = newcomers(haul, ruleset, scene_so_far(document, folder), look_up(document, "map"))
    key = next((key for key in document if key.lower() == "combatants"), "combatants")
    if text.lstrip().startswith("{"):
        document |= {key: [*document.get(key, ()), *entries]} | ({"map": haul.map.table} if haul.map else {})
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    elif isinstance(inline := (tables := _editable(text)).get(key), tomlkit.items.Array):
        inline.extend(map(_inline, entries))
        text = tables.as_string() + _tables(haul, [])
    else:
        text = text.rstrip("\n") + "\n" + _tables(haul, entries, key)
    scene_of(parse_document(text), folder)
    return text


def _editable(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except tomlkit.exceptions.ParseError:  # curly quotes, which our own reader mends; appending still works
        return tomlkit.document()


def _tables(haul: Haul, entries: list[dict[str, Any]], key: str = "combatants") -> str:
    tables = [("[map]", haul.map.table)] if haul.map else []
    tables += [(f"[[{key}]]", entry) for entry in entries]
    return "".join(f"\n{heading}\n{''.join(_line(*pair) for pair in table.items())}" for heading, table in tables)


def _line(key: str, value: Any) -> str:
    item = _inline(value)
    if isinstance(item, tomlkit.items.Array) and value and isinstance(value[0], dict | list):
        item.multiline(True)
    return "" if value is None else f"{tomlkit.key(key).as_string()} = {item.as_string()}\n"


def _inline(value: Any) -> Any:
    """Tables go on one line, as in the shipped examples."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items() if inner is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item("" if value is None else value)
