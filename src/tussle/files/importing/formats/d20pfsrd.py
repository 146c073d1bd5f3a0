"""The d20pfsrd monster database as stat blocks: its two sheets, and Combat Manager's XML, which copies the full one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from tussle.core.importing import Edition
from tussle.errors import located
from tussle.files.importing.formats.numbers import number_in
from tussle.files.importing.results import BlockInFile
from tussle.files.importing.stat_blocks.block import Block

# Each line of a block, from the fields that are printed on it. Any of them may be missing.
_LINES = {
    "size/type": ("alignment", "size", "type", "subtype"),
    "cr": ("cr",),
    "class": ("race", "class", "class1", "class1lvl", "class2", "class2lvl"),
    "init": ("init",),
    "hp": ("hp", "hd", "hpmods"),
    "ac": ("ac", "acmods"),
    "saves": ("saves",),
    "sr": ("sr",),
    "dr": ("dr",),
    "immune": ("immune",),
    "resist": ("resist",),
    "weaknesses": ("weaknesses",),
    "defensive abilities": ("defensiveabilities",),
    "aura": ("aura",),
    "speed": ("speed",),
    "space": ("space",),
    "reach": ("reach",),
    "melee": ("melee",),
    "ranged": ("ranged",),
    "special attacks": ("specialattacks",),
    "special abilities": ("specialabilities",),
    "spells": ("spelllikeabilities", "spellsknown", "spellsprepared", "extractsprepared"),
    "abilities": ("abilityscores", "abilitiyscores"),  # Combat Manager's spelling
    "bab": ("baseatk",),
    "cmb": ("cmb",),
    "cmd": ("cmd",),
    "feats": ("feats",),
    "skills": ("skills",),
    "sq": ("sq",),
    "gear": ("gear", "othergear"),
}
_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_FIGURES = frozenset(("hp", "ac", "ac-touch", "ac-flat-footed", "fort", "ref", "will", "init", "baseatk", *_ABILITIES))


@lru_cache(maxsize=1024)
def _key(heading: str) -> str:
    return re.sub(r"[^a-z0-9]", "", heading.lower())


def is_database(headings: Sequence[str]) -> bool:
    keys = set(map(_key, headings))
    is_roster = not keys.isdisjoint({"side", "at", "bab", "items", "notes"})
    return {"name", "hp", "ac", "hd"} <= keys and not is_roster


def gaps_in(headings: Iterable[str]) -> tuple[str, ...]:
    """Warnings for a file with these columns, in which a missing ability would look like none."""
    if "specialattacks" in map(_key, headings):
        return ()
    return ("this file prints no special attacks, so any that it has (such as constrict, rake or pounce) are missing",)


def monsters_in(root: Element) -> list[BlockInFile]:
    records = [{field.tag: field.text or "" for field in monster} for monster in root.iter("Monster")]
    gaps = gaps_in(set().union(*records))
    return [BlockInFile(_block_of(record), warnings=gaps) for record in records]


def block_in_row(cells: Mapping[str, str]) -> Block:
    numbers = {}
    for heading in cells.keys() & _FIGURES:
        with located(heading):
            if (number := number_in(cells[heading])) is not None:
                numbers[heading] = str(number)
    return _block_of({**cells, **numbers})


def _block_of(record: Mapping[str, str]) -> Block:
    fields = {_key(name): text for name, given in record.items() if (text := given.strip()) and text != "NULL"}
    fields = _as_printed(fields)
    lines = {label: " ".join(fields[key] for key in keys if key in fields) for label, keys in _LINES.items()}
    return Block(fields.get("name", ""), {label: line for label, line in lines.items() if line}, Edition.PATHFINDER)


def _as_printed(fields: dict[str, str]) -> dict[str, str]:
    """The short sheet splits lines into columns, and drops their brackets and units."""

    def joined(words: Mapping[str, str]) -> str:
        return ", ".join(f"{word} {fields[key]}".strip() for key, word in words.items() if key in fields)

    printed = {
        "saves": joined({"fort": "Fort", "ref": "Ref", "will": "Will"}),
        "subtype": joined({f"subtype{number}": "" for number in range(1, 7)}),
        "abilityscores": joined({ability: ability.title() for ability in _ABILITIES}),
    } | fields
    printed["ac"] = joined({"ac": "", "actouch": "touch", "acflatfooted": "flat-footed"})
    for key in ("hd", "subtype", "acmods"):
        if printed.get(key, "")[:1] not in ("", "("):
            printed[key] = f"({printed[key]})"
    for key in ("space", "reach"):
        if re.fullmatch(r"[0-9.,/ -]+", printed.get(key, "")):
            printed[key] = f"{printed[key].replace(',', '.')} ft."
    for key in ("hpmods", "othergear"):
        if key in printed:
            printed[key] = f"; {printed[key]}" if key == "hpmods" or "gear" in printed else printed[key]
    return {key: text for key, text in printed.items() if text}
