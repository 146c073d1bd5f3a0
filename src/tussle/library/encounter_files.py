"""An encounter, finished or not, as one file with its pictures."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

import tomlkit

from tussle.errors import BadInput, located
from tussle.fight.exports import without_nulls
from tussle.files.documents import parse_document
from tussle.files.encounters import Encounter
from tussle.files.keys import look_up, overlaid
from tussle.files.pictures import Pictures
from tussle.files.problems import validated


class ExportedFile(NamedTuple):
    filename: str
    text: str


def as_file(encounter: dict[str, Any], pictures: Pictures) -> ExportedFile:
    """TOML, unless that would lose something, as it would a cell that is half typed. Then it is JSON."""
    stem = "-".join(re.findall(r"\w+", str(encounter.get("title") or "").lower()))[:60] or "encounter"
    document = {key: value for key, value in without_nulls(encounter).items() if value or key in ("map", "combatants")}
    shown = {"pictures": present} if (present := pictures.model_dump(exclude_defaults=True)) else {}
    with suppress(tomlkit.exceptions.TOMLKitError, BadInput):
        if parse_document(text := tomlkit.dumps(document)) == document:
            return ExportedFile(f"{stem}.toml", f"{text}\n{tomlkit.dumps(shown)}" if shown else text)
    return ExportedFile(f"{stem}.json", json.dumps(document | shown, indent=1))


def from_file(text: str) -> tuple[dict[str, Any], Pictures]:
    """It need not be ready to play, but it must be an encounter."""
    with located("that is not an encounter"):
        document = parse_document(text)
        if not isinstance(document, dict) or all(look_up(document, key) is None for key in ("combatants", "map")):
            raise BadInput("it has no combatants and no map")
        outline = validated(
            Encounter, overlaid(document, {"map": None, "combatants": look_up(document, "combatants") or []})
        )
        if not all(isinstance(table, dict) for table in (look_up(document, "map") or {}, *outline.combatants)):
            raise BadInput("the map and each combatant must be a table")
    return without_nulls(overlaid(document, {"pictures": None})), outline.pictures or Pictures()
