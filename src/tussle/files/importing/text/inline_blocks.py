"""The start of a block that an adventure runs into its text: `Bone Ox: CR 3; Large undead; HD 6d12; ...`."""

import re

from tussle.files.importing.stat_blocks.punctuation import SIZES, one_line

_START = re.compile(
    r"^(?P<name>[^\n:;]{1,100}?)(?: \(\d{1,3}\))?[:;,.] ?"
    r"(?P<rest>(?:[^;:]{1,90};\s){0,2}CR\s[\d/]{1,4};\s(?:[^;:]{1,120};\s){0,3}?)"
    r"(?=(?:HD|Hit Dice|hp)\b)",
    re.MULTILINE,
)
_BY_INITIAL = {size[0].upper(): size.title() for size in SIZES.split("|")}


def with_heads_on_lines(text: str) -> str:
    """The name, the class and the type each get a line, as in any other block."""
    return _START.sub(_head, text) if re.search(r"CR\s[\d/]{1,4};", text) else text


def _head(found: re.Match[str]) -> str:
    name, *person = re.split("(?i), (?=(?:fe)?male)", found["name"], maxsplit=1)
    parts = [*person, *map(one_line, found["rest"].split(";"))]
    rating = next(part for part in parts if part.startswith("CR "))
    others = (
        re.sub(r"^(?:Size|SZ) ([FDTSMLHGC])\b", lambda size: _BY_INITIAL[size[1]], part)
        for part in parts
        if part and part != rating
    )
    return "\n".join((f"\n{name} {rating}", *others, ""))
