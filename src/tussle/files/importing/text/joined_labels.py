"""Rows that print several figures at once, as in `Fort/Ref/Will: +4/+1/+1`, as a line for each label."""

import re

from tussle.files.importing.stat_blocks.punctuation import pieces
from tussle.files.importing.text.labels import FIGURES, canonical

# Figures that share a line: that line's label, and the word before each.
_PARTS = {
    **{word: ("Saves", word[:4].title()) for word in ("fort", "fortitude", "will")},
    **dict.fromkeys(("ref", "reflex"), ("Saves", "Ref")),
    **{
        word: ("Abilities", name[:3].title())
        for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
        for word in (name, name[:3])
    },
    "ac": ("AC", ""),
    **dict.fromkeys(("touch", "touch ac"), ("AC", "touch")),
    **dict.fromkeys(("flat-footed", "flatfooted", "flat footed", "flat", "ff"), ("AC", "flat-footed")),
}
_JOINED = re.compile(
    r"(?:(?:saves|saving throws|abilities|defenses):? \(?)?"
    r"(?P<labels>[a-z][a-z -]{0,20}(?:/ ?[a-z][a-z -]{0,20}){1,5})(?<![ -])\)?(?: ?:[ \t]?|\t| (?=[-+\d]))",
    re.IGNORECASE,
)


def with_labels_apart(lines: list[str]) -> list[str]:
    apart: list[str] = []
    for line in lines:
        # The labels may head the columns, with their figures in this row.
        headings = apart[-1].split("\t") if apart and "\t" in line else []
        if len(headings) > 2 and (rows := _rows(headings, [line.split("\t")], "\t")):
            apart[-1:] = rows
            continue
        apart += (_split(line) if "/" in line[:40] else None) or [line]
    return apart


def _part(printed: str) -> tuple[str, str] | None:
    label = canonical(printed[:40])
    return _PARTS.get(label) or ((printed.strip(" :"), "") if label in FIGURES or label == "speed" else None)


def _split(line: str) -> list[str]:
    if not (found := _JOINED.match(line)) or canonical(found["labels"]) in FIGURES:
        return []
    labels = found["labels"].split("/")
    cells = [pieces(cell, "/" if "/" in cell else "[,;]") for cell in line[found.end() :].split("\t")]
    return _rows(labels, cells, "\t" if "\t" in line else " ")


def _rows(labels: list[str], cells: list[list[str]], gap: str) -> list[str]:
    """`cells` has a list of figures for each creature. If they do not fit the labels, there are no rows."""
    if any(len(figures) != len(labels) for figures in cells):
        return []
    rows: dict[str, list[list[str]]] = {}
    for at, printed in enumerate(labels):
        if not (part := _part(printed)):
            return []
        label, word = part
        for words, figures in zip(rows.setdefault(label, [[] for _ in cells]), cells, strict=True):
            if not re.match(r"[-+\d]|none", figures[at], re.IGNORECASE):
                return []
            words.append(f"{word} {figures[at]}".strip())
    return [gap.join((f"{label}:", *map(", ".join, row))) for label, row in rows.items()]
