"""Size, abilities, hit points, movement, feats and skills."""

import re

from tussle import limits
from tussle.core.sheet import Size
from tussle.errors import BadInput
from tussle.files.importing.blocks import RULESETS
from tussle.files.importing.reading import Reading
from tussle.files.importing.wording import SIGNED, SIZES, is_dash, leading_number, pieces
from tussle.rulesets import find_ruleset
from tussle.spelling import listing, quoted, slug

_SCORE = re.compile(r"(?<![a-z])(str|dex|con|int|wis)[a-z]{0,9}[ :]{0,3}(\d{1,3}|-|none|null|n/a)")
_DISTANCE = re.compile(r"(\d{1,4})(?:[- ]?1/2|\.\d)? ?(sq)?")
_SKILL = re.compile(rf"\b([a-z][a-z ]{{0,30}}(?:\([^()]{{0,60}}\) )?)({SIGNED})")
_MODELLED_FEATS = {feat.lower(): feat for name in RULESETS for feat in find_ruleset(name).feats}
_MODELLED_FEAT = re.compile(rf"\b({'|'.join(_MODELLED_FEATS)})(?:b|m)?\b(?![-'])", re.IGNORECASE)
_AFTER_BRACKETS = re.compile(r"(?<=\)) (?=[A-Z][a-z])")
_FOOTNOTE = re.compile(r"(?<=[a-z)])(?: ?\(B\)|\[[A-Z]{1,3}\]|[A-Z]{1,3}| B)$|[*†]")
_QUARTERS_PER_DIE = {"6": 2, "8": 3}
"""Pathfinder ties base attack to the Hit Die: half for a d6, three quarters for a d8, and all for larger ones."""


def read_body(reading: Reading) -> None:
    for read in (_hit_points, _base_attack, _size, _abilities, _speed, _reach, _feats, _skills):
        read(reading)
    reading.put("init", reading.number("init"))


def _base_attack(reading: Reading) -> None:
    if (bab := reading.number("bab")) is None:
        dice = re.findall(r"(\d{1,3}) ?d(\d+)", reading.peek("hd") or reading.peek("hp")) * (reading.game == "pf1")
        bab = sum(int(count) * _QUARTERS_PER_DIE.get(sides, 4) // 4 for count, sides in dice)
        reading.warn(f"no base attack is printed, so it counts as +{bab}" + ", from its Hit Dice" * bool(dice))
    reading.put("bab", bab)


def _hit_points(reading: Reading) -> None:
    hp, hd = reading.take("hp").lower(), reading.take("hd").lower()
    in_dice = re.search(r"(\d{1,6}) ?hp", hd)
    points = leading_number(hp) if hp else int(in_dice[1]) if in_dice else None
    if points is None or points < 1:
        raise BadInput(f"its hit points cannot be read from {quoted(hp or hd)}" if hp or hd else "it has no hit points")
    reading.put("hp", points)
    dice = hd or hp.partition(")")[0]
    stated = re.search(r"(\d{1,3}) hd", dice)
    count = int(stated[1]) if stated else sum(map(int, re.findall(r"(\d{1,3}) ?d\d", re.sub(r"\d/\d", "1", dice))))
    reading.put("hit_dice", count or None)
    for extra in pieces(hp, ";")[1:]:
        reading.keep("hp", extra)


def _size(reading: Reading) -> None:
    if size := re.search(rf"\b({SIZES})\b", reading.peek("size/type")):
        reading.put("size", size[1])
    else:
        reading.warn("no size is printed, so it counts as medium")


def _abilities(reading: Reading) -> None:
    text = reading.take("abilities")
    for name, score in _SCORE.findall(text.lower()):
        reading.facts.setdefault(name, int(score) if score.isdigit() else "none")
    if missing := [name for name in ("str", "dex", "con", "int", "wis") if name not in reading.facts]:
        reading.warn(f"no score was found for {listing(missing)}, so 10 is used")
    if missing or "(" in text:
        reading.keep("abilities", text)


def _squares(reading: Reading, label: str, text: str) -> int | None:
    found = _DISTANCE.search(text)
    if not found:
        if not is_dash(text):
            reading.puzzled(label, text)
        return None
    in_squares = found[2] or (reading.game == "saga" and "ft" not in text)
    squares = int(found[1]) // (1 if in_squares else 5)
    if squares > limits.DISTANCE.most:
        reading.warn(f"{label}: {squares} squares is cut to the limit of {limits.DISTANCE.most}")
    return min(squares, limits.DISTANCE.most)


def _speed(reading: Reading) -> None:
    text = reading.take("speed").lower()
    modes = pieces(text) or [""]
    reading.put("speed", _squares(reading, "speed", modes[0]))
    if "speed" not in reading.facts:
        reading.warn("no speed is printed, so it moves 6 squares")
    if text.startswith("fly") or (reading.facts.get("speed") == 0 and "fly" in text):
        reading.put("flying", True)
        reading.put("speed", _squares(reading, "speed", text.partition("fly")[2]))
    if not re.fullmatch(r"\d+ ?(?:ft\.?|feet|squares)?(?: \(\d+ squares\))?|", text):
        reading.keep("speed", text)


def _reach(reading: Reading) -> None:
    reading.take("space")  # follows from size
    both = re.sub(r"[- ]?1/2", "", reading.take("space/reach"))
    text = (reading.take("reach") or both.partition("/")[2]).lower()
    reach = _squares(reading, "reach", text)
    size = Size.read(reading.facts.get("size", "medium"))
    if reach is None and not Size.SMALL <= size <= Size.MEDIUM:
        reach = int(size > Size.MEDIUM)
        reading.warn(f"no reach is printed, so it is {reach}")
    reading.put("reach", reach)
    if "(" in text:
        reading.keep("reach", text)


def _feats(reading: Reading) -> None:
    feats: list[str] = []
    for piece in pieces(reading.take("feats")):
        # A copy from a PDF can lose the comma at the end of a line, so look for the feats that matter.
        name, bracket, rest = piece.partition("(")
        parts = _MODELLED_FEAT.split(name)
        parts[-1] += bracket + rest
        names = (_FOOTNOTE.sub("", one.strip()) for part in parts for one in _AFTER_BRACKETS.split(part))
        feats += (_MODELLED_FEATS.get(name.lower(), name) for name in names if not is_dash(name))
    reading.put("feats", list(dict.fromkeys(feats)))


def _skills(reading: Reading) -> None:
    text = reading.take("skills")
    totals, _, racial = text.lower().partition("racial mod")
    plain = re.sub(r"\([+-][^()]*\)", "", totals)
    skills = {slug(name): leading_number(total) for name, total in reversed(_SKILL.findall(plain))}
    reading.put("skills", dict(sorted(skills.items())))
    if racial or plain != totals or not (skills or is_dash(text)):
        reading.keep("skills", text)
