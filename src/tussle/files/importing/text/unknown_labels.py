"""Telling a line with a label that we do not know from the rest of a wrapped line."""

import re
from collections.abc import Iterator

from tussle.files.importing.text.labels import canonical
from tussle.files.importing.text.markup import END_OF_PARAGRAPH

_WORD = r"[A-Z][A-Za-z'/-]{1,30}"
_OPENING = re.compile(
    r"(?:\n|(?<=; )(?=[^\n:]{1,40}:))"
    rf"(?:(?P<colon>{_WORD}(?: [A-Za-z'/-]{{1,20}}){{0,3}})(?: \([^()\n]{{1,20}}\))?:(?=\s)"
    rf"|(?P<bare>{_WORD}(?: {_WORD}){{0,3}})(?= \S))"
)
_SENTENCE = re.compile(r"\w{1,20}(?: [a-z']{1,20}){5}")
_UNFINISHED = re.compile(r"(?:[,/+]|[a-z]-|\b(?:and|or|plus|with|of|the|to|vs\.?))$")
_ENDS_IN_A_NAME = re.compile(r"\b[A-Z][\w'-]{0,30}$")
_WITHIN_A_LINE = re.compile(
    r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|fort(?:itude)?|ref(?:lex)?|will|touch|flat-footed|perception|listen|spot|dc|cl|fly|swim|climb|burrow|see)\b",
    re.IGNORECASE,
)
_AN_ATTACK = re.compile(r"[^\n]{0,60}[+-]\d{1,3}(?: melee| ranged| touch)? (?:x\d )?\(?\d")
_SPELL_LEVEL = re.compile(r"at.will|constant|cantrips|orisons", re.IGNORECASE)
_PROSE = ("", "description", "before combat", "during combat", "morale", "base statistics", "special abilities")
_LISTS_OF_NAMES = ("feats", "skills", "skills and feats", "languages", "talents", "traits", "racial modifiers")
_NOT_A_NAME = re.compile(r" (?:\d|(?!(?:of|on|the|and|or|from|in|to|for|with)\b)[a-z])")


def unknown_labels(text: str, label: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """Each one within the text of the line `label`, with its span."""
    for found in _OPENING.finditer(text, start, end):
        kind = "colon" if found["colon"] else "bare"
        before = text[max(start, found.start() - 200) : found.start() + 1]
        line = text[found.start(kind) : found.end() + 60]
        if _continues(label, before.strip(), line):
            continue
        if END_OF_PARAGRAPH.search(before.lstrip()):
            label = ""
        if kind == "bare" and not _stands_apart(label, before.strip(), line, len(found[kind])):
            continue
        if kind == "bare" and label == "gear" and _ran_out_of_room(text, found.start(), line.partition(" ")[0]):
            continue  # gear is full of proper names
        if kind == "bare" and _SENTENCE.match(line):
            label, start = "description", found.start(kind)
        else:
            label, start = canonical(found[kind]), found.end(kind) + text.startswith(":", found.end(kind))
        yield label, found.start(), start


def _continues(label: str, before: str, line: str) -> bool:
    if (label and not before) or before.rfind("(") > before.rfind(")"):
        return True
    if _UNFINISHED.search(before[-10:]) or _WITHIN_A_LINE.match(line):
        return True
    return label == "spells" and bool(_SPELL_LEVEL.match(line))


def _ran_out_of_room(text: str, at: int, word: str) -> bool:
    """Whether the text is wrapped at a margin, which `word` would have crossed on the line that ends here."""
    lengths = [len(line) for line in text[max(at - 1_000, 0) : at].split("\n")]
    margin = 0.85 * max(lengths)
    return sum(length > margin for length in lengths) > 2 and lengths[-1] + len(word) > margin


def _stands_apart(label: str, before: str, line: str, length: int) -> bool:
    """With no colon, only the capital letter of a label shows where it starts."""
    if label in _PROSE or (label in ("melee", "ranged", "attack", "full attack") and _AN_ATTACK.match(line)):
        return False
    if label in _LISTS_OF_NAMES:
        return bool(_NOT_A_NAME.match(line, length))
    return not _ENDS_IN_A_NAME.search(before[-40:]) or bool(_NOT_A_NAME.match(line, length))
