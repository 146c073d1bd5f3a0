"""Obsidian's `statblock` fences. They are read by line, since real notes are often not valid YAML."""

import re

from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.stat_blocks.punctuation import one_line
from tussle.files.importing.text.labels import canonical, put
from tussle.files.importing.text.markup import plain_lines

_KEY = re.compile(r"([A-Za-z][\w -]{0,40}):(.*)")
_ENTRY = re.compile(r"^(?:- )?(?:name|desc):|^- ")
_RENAMED = {"ini": "init", "monster cr": "cr", "weak": "weaknesses", "pf1e stats": "stats", "modifier": "init"}
_RENAMED |= {"known spells": "spells known", "prepared spells": "spells prepared"}
_PRESENTATION = ("layout", "image", "sources", "ecology", "desc short", "monster xp", "columns", "dice")
_ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")


def block_in_fence(fence: list[str]) -> Block:
    values = _values(fence)
    lines: dict[str, str] = {}
    name = values.pop("name", "") or values.pop("monster", "") or values.pop("creature", "")
    if kind := " ".join(values.pop(key) for key in ("alignment", "size", "type", "subtype") if key in values):
        lines["size/type"] = kind
    if stats := values.pop("stats", ""):
        scores = (score.strip(" '\"") for score in re.split("[,;]", stats.strip("[]")))
        lines["abilities"] = ", ".join(map(" ".join, zip(_ABILITIES, scores, strict=False)))
    for key, value in values.items():
        put(lines, canonical(key), value)
    return Block(name, lines)


def _values(fence: list[str]) -> dict[str, str]:
    parts: dict[str, list[str]] = {}
    current: list[str] = []
    for line in fence:
        if found := _KEY.match(line):
            key = found[1].lower().replace("_", " ")
            current = parts[_RENAMED.get(key, key)] = [_unquoted(found[2])]
        elif line := line.strip():
            current.append(("; " if line.startswith("- ") else " ") + _unquoted(_ENTRY.sub("", line)))
    texts = {key: "".join(part) for key, part in parts.items() if key not in _PRESENTATION}
    return {key: value for key, text in texts.items() if (value := _without_markup(text))}


def _unquoted(value: str) -> str:
    value = value.strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return value[1:-1]
    return "" if value in ("|", ">", "|-", ">-") else value


def _without_markup(text: str) -> str:
    return one_line(" ".join(plain_lines(text)) if re.search(r"[*_<\[&]", text) else text)
