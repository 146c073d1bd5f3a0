"""Files that are often tried and cannot be imported, with what to bring in their place."""

import re

from tussle.errors import BadInput

_ALREADY_OURS = "it is an encounter or a party already, and needs no importing"
_BY_FIRST_BYTES = {
    b"%PDF": "it is a PDF; copy the stat blocks out of it, and import that text",
    b"\xd0\xcf\x11\xe0": "it is an old Office file, or has a password; save it as xlsx or CSV",
    b"{\\rt": "it is an RTF document; save it as plain text",
}
_JSON = r'\A\s{0,99}(?:\[\s{0,99})?\{\s{0,99}"'
# A text must have every one of the signs.
_BY_SIGNS = {
    (_JSON, r'(?i)"combatants"\s{0,9}:', r'(?i)"(?:ruleset|hp)"\s{0,9}:'): _ALREADY_OURS,
    (_JSON, r'"(?:system|data)"\s{0,9}:\s{0,99}\{', r'"(?:prototypeToken|token|items|abilities)"\s{0,9}:'): (
        "it is a Foundry VTT actor, which leaves most totals for Foundry to work out; "
        "export or copy its stat block as text, or list its numbers in a CSV roster, and import that"
    ),
    (r"(?m)^PCGVERSION:|^CHARACTERNAME:",): (
        "it is a PCGen character, which holds choices and no totals; "
        "in PCGen, export it with a stat block sheet, as text or HTML, and import that"
    ),
    (r"(?m)^VERSION:", r"(?im)\.pcg$"): (
        "it is a PCGen party; in PCGen, export each character with a stat block sheet, as text or HTML"
    ),
}


def refuse_by_bytes(raw: bytes) -> None:
    if problem := _BY_FIRST_BYTES.get(raw[:4]):
        raise BadInput(problem)


def refuse_by_text(text: str) -> None:
    top = text[:200_000]
    for signs, problem in _BY_SIGNS.items():
        if all(re.search(sign, top) for sign in signs):
            raise BadInput(problem)


def refuse_our_own(text: str) -> None:
    if "[[combatants]]" in text:
        raise BadInput(_ALREADY_OURS)
