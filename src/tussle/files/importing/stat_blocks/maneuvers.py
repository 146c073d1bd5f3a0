"""CMB, CMD and the grapple bonus, with their notes."""

import re

from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.punctuation import is_dash, leading_number

_PRINTED = ("bull-rush", "dirty-trick", "disarm", "drag", "grapple", "overrun", "reposition", "steal", "sunder", "trip")
_STEMS = {maneuver: maneuver.removesuffix("e").replace("-", "[- ]?") for maneuver in _PRINTED}
_STEMS |= {"overrun": "overr+un", "bull-rush": "bull[- ]{0,2}rush"}
_MANEUVER = re.compile("|".join(rf"\b({stem})[a-z]{{0,4}}\b" for stem in _STEMS.values()))
_CLAUSE = re.compile(r"(?<![\d+-])(?=[+-]?\d|can ?not|can't|immune)")
_FILLER = re.compile(r"\b(?:vs|versus|against|and|or|to|on|an?|with|when|be|attempts?|checks?|maneuvers?)\b|[\W\d]")
_NO_MANEUVER = re.compile(r"\b(?:pull|push|trample)\b")  # these can share a total with one
_ONCE_ATTACHED = re.compile(r"(?:grapple )?(?:when|while) attached|maintain(?:ing)? (?:a )?grapple")
_IMMUNE = re.compile(r"can ?not|can't|immune")


def read_grapple(draft: Draft) -> None:
    text = draft.lines.get("grapple", "")
    draft.put("grapple", draft.number("grapple"))
    if text and is_dash(text):
        draft.warn("its grapple bonus does not apply; if it grapples anyway, the formula is used")
    if text and not re.fullmatch(r"[+-]? ?\d+", text):
        draft.keep("grapple", text)


def read_stability(draft: Draft) -> None:
    if draft.claim("stability.*") or "dwarf" in draft.peek("size/type"):
        draft.put("stability", True)


def _named(text: str) -> list[str]:
    return [list(_STEMS)[(found.lastindex or 1) - 1] for found in _MANEUVER.finditer(text)]


def read_cmb_and_cmd(draft: Draft) -> None:
    cmb, cmd = draft.take("cmb").lower(), draft.take("cmd").lower()
    if cmd.startswith("+") and cmb[:1].isdigit() and (leading_number(cmb) or 0) > (leading_number(cmd) or 0):
        cmb, cmd = cmd, cmb
        draft.warn("the labels of CMB and CMD look swapped, and are read the other way round")
    immune = [*draft.facts.get("immune", ()), *_named(draft.peek("immune"))]
    for label, text in (("cmb", cmb), ("cmd", cmd)):
        draft.put(label, total := leading_number(text))
        if not text:
            draft.warn(f"no {label.upper()} is printed, so it comes from the formula")
        elif total is not None:
            immune += _notes(draft, label, text, total)
        elif not is_dash(text):
            draft.puzzled(label, text)
        elif label == "cmd":
            immune += _STEMS
            draft.warn("its CMD does not apply, so it is immune to every maneuver")
        else:
            draft.keep(label, "does not apply")
            draft.warn("its CMB does not apply; if it tries a maneuver anyway, the formula is used")
    draft.put("immune", list(dict.fromkeys(immune)))


def _notes(draft: Draft, label: str, text: str, total: int) -> list[str]:
    """Read the totals by maneuver, and return the maneuvers that it is immune to."""
    totals: dict[str, int] = {}
    immune = []
    attaches = label == "cmb" and any(item.get("attach") for item in draft.facts.get("items", ()))
    for printed in _CLAUSE.split(text.lstrip("+- ").lstrip("0123456789")):
        clause = _ONCE_ATTACHED.sub("grapple", printed) if attaches else printed  # it takes hold with no check
        named, number = _named(clause), leading_number(clause)
        conditions = _FILLER.sub("", _NO_MANEUVER.sub("", _MANEUVER.sub("", _IMMUNE.sub("", clause))))
        if named and _IMMUNE.match(clause):
            immune += named
        elif named and number is not None and not conditions:
            if label == "cmd" and clause.startswith("+") and number < total:
                draft.warn(f"cmd: '{clause.strip(' ,;)')}' is read as an addition to {total}")
                number += total
            totals = dict.fromkeys(named, number) | totals
        elif named or number is not None:
            conditions = clause
        if conditions or _NO_MANEUVER.search(clause):
            draft.keep(label, text)
    draft.put(f"{label}_by", totals)
    return immune
