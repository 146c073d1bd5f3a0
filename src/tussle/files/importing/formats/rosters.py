"""A roster: a sheet for any ruleset, with a row for each creature and columns named like its fields."""

import re
from collections.abc import Sequence
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from tussle.core.fields import read_cell
from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput, located
from tussle.files.documents import parse_value
from tussle.files.encounters import checked_alone
from tussle.files.importing.formats.numbers import number_in
from tussle.files.importing.formats.spreadsheets import Row
from tussle.files.importing.results import Imported, id_from
from tussle.files.problems import validated
from tussle.spelling import nearest, plain, quoted, slug

_BLANKS = ("-", "--", "n/a")
_TEXTS = ("id", "name", "side", "notes")


class RosterReader:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        fields = ruleset.sheet.model_fields
        self._keys = {name: field.alias or name for name, field in fields.items()}
        self._fields = {slug(word): name for name, key in self._keys.items() for word in (name, key)}
        self._fields |= {"hit-points": "hp"}
        self._hints: dict[str, str] = {}

    def is_header(self, headings: Sequence[str]) -> bool:
        known = {self._fields.get(heading) for heading in headings} - {None}
        return len(known) > 1 and not known.isdisjoint({"id", "name"})

    def read(self, row: Row) -> Imported:
        entry: dict[str, Any] = {}
        unknown, warnings = {}, []
        for heading, cell in row.cells.items():
            column, _, part = heading.partition(".")
            if (name := self._fields.get(column)) is None:
                unknown[heading] = cell
            elif plain(cell) not in _BLANKS:
                with located(heading):
                    self._put(entry, name, part, cell)
                if type(number := entry[self._keys[name]]) is int and re.search(",[0-9]{3}$", cell):
                    warnings.append(f"{heading}: {quoted(cell)} is read as {number}")  # elsewhere, a decimal comma
        if "id" not in entry:
            entry = {"id": _id_from(entry.get("name", ""))} | entry
        if unknown:
            kept = [f"{heading}: {cell}" for heading, cell in unknown.items()]
            entry["notes"] = "\n".join(filter(None, [entry.get("notes"), *kept]))
        sheet = validated(self._ruleset.sheet, entry)
        checked_alone(sheet, self._ruleset)
        for name, key in self._keys.items():
            if key in entry:  # the sheet has read "+4" and "Yes", and dropped control characters
                read = getattr(sheet, name)
                entry[key] = read if type(read) in (int, bool, str) else str(read) if name == "size" else entry[key]
        return Imported(entry, [*warnings, *map(self._unknown, unknown)])

    def _put(self, entry: dict[str, Any], name: str, part: str, cell: str) -> None:
        key = self._keys[name]
        if key in entry and not (part and isinstance(entry[key], dict)):
            raise BadInput(f"another column gives '{key}' too")
        if part and name in _TEXTS:
            raise BadInput(f"'{key}' is text, and has no keys")
        if part:
            entry.setdefault(key, {})[part] = _number(cell)
        else:
            entry[key] = _value(name, self._ruleset.sheet.model_fields[name].annotation, cell)

    def _unknown(self, heading: str) -> str:
        if heading not in self._hints:
            match = nearest(heading, self._keys.values(), cutoff=0.75)
            problem = f"the column {quoted(heading)} is not a field of {self._ruleset.name}, so it is only in the notes"
            self._hints[heading] = problem + (f"; did you mean '{match}'?" if match else "")
        return self._hints[heading]


def _id_from(name: str) -> str:
    if not (made := id_from(name)):
        raise BadInput("it has neither a name nor an id")
    return made


def _value(name: str, kind: Any, cell: str) -> Any:
    """A cell as the list or the table that its field takes."""
    if name in _TEXTS:
        return cell
    if name == "at":
        return list(read_cell(cell.replace(";", ",")))
    if cell[0] in "[{":
        return parse_value(cell)
    if get_origin(kind) not in (tuple, dict):
        return _number(cell)
    separator = r"[;\n]" if name == "tactic" else r"[;,\n](?![^()]{0,100}\))"
    parts = list(filter(None, map(str.strip, re.split(separator, cell))))
    if get_origin(kind) is dict:
        return dict(map(_pair, parts)) if re.search(r"[:=\s]", cell) else _number(cell)  # some take a lone value
    inner = get_args(kind)[0]
    if not (isinstance(inner, type) and issubclass(inner, BaseModel)):
        return parts
    return [{"id": _id_from(part)} | ({"name": part} if "name" in inner.model_fields else {}) for part in parts]


def _pair(text: str) -> tuple[str, int | str]:
    key, value = text.replace(":", "=").split("=", 1) if re.search("[:=]", text) else text.rpartition(" ")[::2]
    if not key.strip():
        raise BadInput(f"write each as NAME=VALUE, such as armor=4, not {quoted(text)}")
    return slug(key), _number(value.strip())


def _number(cell: str) -> int | str:
    return cell if (number := number_in(cell)) is None else number
