"""Changing an encounter by keys such as `options.hold_bonus` and `rogue.items.knife.damage`."""

import copy
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from tussle.catalog import AddonSource
from tussle.errors import BadInput, located
from tussle.fight.snapshots import carried_over
from tussle.files.encounters import saved_scene
from tussle.lab.study import Study
from tussle.limits import POINTS
from tussle.spelling import one_of, plain, quoted, slug, unknown, whole_number

_WHOLE = r"[+-]?[0-9]+"


def assignments(texts: Iterable[str]) -> dict[str, str]:
    """What was typed as KEY=VALUE."""
    pairs = [text.partition("=") for text in texts]
    for key, equals, _ in pairs:
        if not equals:
            raise BadInput(f"write it as KEY=VALUE, such as options.hold_bonus=5, not {quoted(key)}")
    check_distinct(key for key, _, _ in pairs)
    return {key.strip(): value for key, _, value in pairs}


def check_distinct(keys: Iterable[str]) -> None:
    seen: set[str] = set()
    for key in keys:
        if slug(key) in seen:
            raise BadInput(f"{quoted(key)} is given twice")
        seen.add(slug(key))


def read_value(text: str) -> int | str:
    return whole_number(text) if re.fullmatch(_WHOLE, plain(text)) else text.strip()


def read_values(text: str) -> list[int | str]:
    """Values and ranges between commas or, where they hold commas themselves, between bars."""
    values: list[int | str] = []
    for entry in text.split("|" if "|" in text else ",") if text.strip() else ():
        values += _range(entry) if ".." in entry else [read_value(entry)]
    return values


def _range(text: str) -> range:
    if not (parts := re.fullmatch(rf"({_WHOLE})\.\.({_WHOLE})(?::0*([1-9][0-9]*))?", plain(text))):
        raise BadInput(f"write a range as 12..20, or with a step as 12..20:2, not {quoted(text)}")
    first, last, step = map(whole_number, parts.groups("1"))
    numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    POINTS.check(len(numbers))
    return numbers


def described(settings: Mapping[str, object]) -> str:
    return ", ".join(f"{key}={shown(value)}" for key, value in settings.items())


def shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(shown, value))
    if value is None or value == "":
        return "(default)"
    return str(value).lower() if isinstance(value, bool) else str(value)


def varied(study: Study, settings: Mapping[str, object], addons: Sequence[AddonSource] = ()) -> Study:
    """The study with these settings, and with further add-ons. The loader is what judges the values."""
    check_distinct(settings)
    is_under_way = study.start.turn and not addons and all(slug(key).startswith("options.") for key in settings)
    document = copy.deepcopy(study.scene.document) if is_under_way else study.document
    for key, value in settings.items():
        with located(key):
            owner, path = _split(key, ["options", *study.scene.seats])
            if owner == "options":
                _put(document["options"], study.scene.options, path, value)
            else:
                seat = study.scene.seats[owner]
                _put(document["combatants"][seat], study.scene.sheets[seat], path, value)
    with located(described(settings) or "with the add-on"):
        if is_under_way:
            start = carried_over(study.start, study.scene, saved_scene(document, study.addons))
            return Study(document, study.addons, study.until, start, study.auto, study.round)
        return Study(document, [*study.addons, *addons], study.until, auto=study.auto)


def _split(path: str, ids: Sequence[str], what: str = "combatant") -> tuple[str, str]:
    """The id that a path starts with, and the rest. An id may hold dots itself."""
    steps = path.split(".")
    for count in range(len(steps), 0, -1):
        if slug(start := ".".join(steps[:count])) in map(slug, ids):
            if count == len(steps):
                raise BadInput(f"say what to change, as in {start}.NAME")
            return one_of(what, start, ids), ".".join(steps[count:])
    if len(steps) == 1 and what == "combatant":
        raise BadInput(f"write a key as options.{path} or {ids[-1]}.{path}")
    raise unknown(what, steps[0], ids)


def _put(table: dict[str, Any], read: object, path: str, value: object) -> None:
    """Set a value in a `table` of the file. What it was `read` as tells the shape of what the file leaves out."""
    name, _, rest = path.partition(".")
    key = next((written for written in table if slug(written) == slug(name)), name)
    current = _field(read, name)
    if slug(name) == "id":
        raise BadInput("an id cannot be changed")
    if not rest:
        if value is None or value == "":
            table[key] = None  # the loader checks the key, and takes the default
        elif isinstance(value, str) and isinstance(current, tuple) and slug(name) != "at":
            table[key] = [entry.strip() for entry in value.split(";") if entry.strip()]
        else:
            table[key] = value
    elif isinstance(current, tuple) and all(hasattr(entry, "id") for entry in current):
        ids = [entry.id for entry in current]
        chosen, rest = _split(rest, ids, "item")
        entries = [table[key]] if isinstance(table[key], dict) else table[key]
        _put(entries[ids.index(chosen)], current[ids.index(chosen)], rest, value)
    elif isinstance(table.setdefault(key, {}), dict):
        _put(table[key], current, rest, value)
    else:
        raise BadInput(f"{quoted(name)} has no parts to change")


def _field(read: object, name: str) -> object:
    fields = type(read).model_fields if isinstance(read, BaseModel) else {}
    return next((getattr(read, own) for own, field in fields.items() if slug(field.alias or own) == slug(name)), None)
