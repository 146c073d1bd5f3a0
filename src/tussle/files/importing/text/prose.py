"""Stat blocks in running text, however its lines are broken."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter

from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.stat_blocks.punctuation import SIZES, one_line
from tussle.files.importing.text.labels import FIGURES, PHRASES, REPEATABLE, canonical, put
from tussle.files.importing.text.markup import END_OF_PARAGRAPH, HEADING
from tussle.files.importing.text.unknown_labels import unknown_labels


def _any_of(labels: dict[str, str]) -> str:
    """Grouped by first letter, which spares most of the attempts at each word of a long text."""
    forms = sorted("|".join(labels.values()).split("|"), reverse=True)
    groups = (f"{first}(?:{'|'.join(form[1:] for form in group)})" for first, group in groupby(forms, itemgetter(0)))
    return "|".join(groups).replace(" ", r"\s").replace("/", " ?/ ?").replace("-", r"[-\s]{0,2}")


_SECTIONS = "defen[sc]e|offen[sc]e|statistics|tactics|ecology|description|base stats"
_LABEL = re.compile(
    rf"(?<![\w/-])(?=[a-z]{{2}})(?:(?P<figure>{_any_of(FIGURES)})(?=\.?[:\s]{{1,4}}(?:[-+\d]|none)|[+-]?\d)\.?"
    rf"|(?P<phrase>{_any_of(PHRASES)})(?![\w-])|(?P<section>{_SECTIONS})\b"
    r"|(?P<saves>(?=fort(?:itude)?:?\s[+-]?\d))|(?P<abilities>(?=str:?\s(?:[-\d]|none)))"
    r"|(?P<defenses>(?=ref(?:lex)?\s(?:defense:?\s)?\d))) ?:?",
    re.IGNORECASE,
)
# The lines near the top that prose does not imitate: meeting one again means another creature.
_LANDMARK = re.compile(
    r"\b(?=[abhi])(?:(?P<init>init(?:iative)?:?\s{0,3}[+-]?\d)"
    r"|(?P<hd>hit dice:\s{0,3}\d|(?:hit dice|hd:?)\s(?:\d/)?\d{1,3} ?d\d)"
    r"|(?P<ac>ac:?\s\d{1,3}[,;]?\stouch)|(?P<hp>hp:?\s\d{1,5}\s\(\d{1,3}(?:d\d|\shd))|(?P<bab>base\sat(?:k|tack)))",
    re.IGNORECASE,
)
_TYPES = (
    "aberration|animal|beast|construct|dragon|elemental|fey|giant|humanoid|magical beast|monstrous humanoid|ooze"
    "|outsider|plant|shapechanger|undead|vermin"
)
_TYPED = re.compile(rf"\b(?:{SIZES})(?:-sized?)?\s(?:{_TYPES})\b", re.IGNORECASE)
# The line of size and type. A droid's classes come after its brackets.
_KIND = re.compile(
    rf"(?:\b(?-i:[LNC][GNE]|N)\s|^{HEADING}?"
    rf"(?:[lnc][gne] |n |(?:size(?:/| and )type|size|type):? |(?:{_TYPES}), )?"
    rf"|\b(?:(?:lawful|neutral|chaotic) )?(?:good|neutral|evil|unaligned),? |(?<=[\d;,)] )(?={_TYPED.pattern})"
    rf"|(?-i:Any|ANY|^any) [a-z ()]{{0,50}})(?:{SIZES})\b[^\n()]{{0,80}}"
    r"(?:\([^()]{0,200}\)(?:(?: [a-z-]{3,20}){1,2} \d{1,2}(?:/[a-z ]{3,30} \d{1,2}){0,9}$)?)?",
    re.IGNORECASE | re.MULTILINE,
)
_KIND_AFTER_A_WORD = re.compile(rf"{_TYPED.pattern}(?: \([^()]{{0,200}}\))?", re.IGNORECASE)
_ALIGNED = re.compile(r"[lnc][gne]\s|n\s", re.IGNORECASE)
_TITLE = re.compile(
    r"(?<![\w(])\(?c[rl] (\d{1,2}(?:/\d)?|-)\)?(?: ?/ ?mr \d{1,2})?(?= ?$| \(?xp)", re.IGNORECASE | re.MULTILINE
)
_NOT_A_NAME = re.compile(r"(?:xp|source|male|female|cr)\b|[-= ]*$|.{0,60} \d{1,2}$", re.IGNORECASE)
_IN_A_LIST_OF_SKILLS = re.compile(r"(?:[\d)],|skills:?)\s+$", re.IGNORECASE)
_ABBREVIATIONS = ("al", "sa", "sv", "dt", "cr", "hd")
_ONLY_WITH_A_COLON = ("damage", "damage reduction", "alignment", "equipment", "saving throws", "cr")
_ATTACK_LABELS = ("attack", "attacks", "full attack")
_AN_ATTACK = re.compile(r"[^.;]{0,60}\d\s(?:melee|ranged)| ?(?:-|none);", re.IGNORECASE)
_CASTER = re.compile(
    r"(?:(?:\n|[;)] )[A-Z][a-z]{1,15}"
    r"|\s(?:Adept|Alchemist|Bard|Bloodline|Cleric|Domain|Druid|Inquisitor|Magus|Oracle|Paladin|Ranger|Sorcerer|Summoner"
    r"|Witch|Wizard))\s$"
)
_SCORES = re.compile(r"[\s(]{0,3}(?:str|dex|con)", re.IGNORECASE)
_GEAR = re.compile(
    r"\n(?:(?:Combat |Other )?Gear|Possessions)\b:?(?P<gear>[^\n]{1,3000}(?:\n[a-z+\d(][^\n]{0,300}){0,20})"
)
_ESSENTIAL = ("init", "hp", "hd", "ac", "defenses", "bab", "abilities", "saves")
_HEAD_LENGTH = 2_000


def blocks_in_prose(text: str) -> list[Block]:
    heads = [_head(text, floor, start) for floor, start in _starts(text)]
    ends = [*(head[0] for head in heads[1:]), len(text)]
    blocks = []
    for (_, body, name, lines), end in zip(heads, ends, strict=False):
        lines = _lines(text[body:end]) | lines
        if "type" in lines and "size/type" in lines:
            lines["size/type"] += f" {lines.pop('type')}"
        # Rules text, such as a template's, has the labels without the figures.
        if sum(bool(re.search(r"\d", lines.get(label, "")[:12])) for label in _ESSENTIAL) > 1:
            blocks.append(Block(name, lines))
    return blocks


def _starts(text: str) -> Iterator[tuple[int, int]]:
    """For each creature: where the last one's landmarks end, and where its own begin."""
    seen: set[str | None] = set()
    floor = 0
    for mark in _LANDMARK.finditer(text):
        kind = mark.lastgroup
        if _in_brackets(text, mark.start()) or _as_a_variant(text, mark.start()):
            continue
        if "bab" in seen and (kind == "bab" or (kind == "init" and _as_a_skill(text, mark.start()))):
            continue
        if not seen or kind in seen or (kind in ("init", "hd") and "bab" in seen):
            yield floor, mark.start()
            seen = set()
        seen.add(kind)
        floor = mark.end()


def _as_a_variant(text: str, at: int) -> bool:
    """Whether this is among the figures for when a rage or a spell has ended."""
    before = text[max(at - 300, 0) : at].lower().rpartition("base statistics")
    return bool(before[1]) and "base atk" not in before[2] and not re.search(r"\.\n", before[2])


def _as_a_skill(text: str, at: int) -> bool:
    """Saga Edition lists Initiative a second time, among the skills."""
    return bool(_IN_A_LIST_OF_SKILLS.search(text[max(at - 12, 0) : at]))


def _in_brackets(text: str, at: int) -> bool:
    before, after = text[max(at - 200, 0) : at], text[at : at + 200]
    return before.rfind("(") > before.rfind(")") and ")" in after.partition("(")[0]


def _head(text: str, floor: int, start: int) -> tuple[int, int, str, dict[str, str]]:
    """Where a creature's name starts, where its labels do, the name, and the lines that have no label."""
    top = max(floor, start - _HEAD_LENGTH)
    head, lines = text[top:start], {}
    title = next(reversed([*_TITLE.finditer(head)]), None)
    kinds = [*_KIND.finditer(head, title.end() if title else 0)] or [*_KIND.finditer(head)]
    if title and not kinds:  # all on one line, with no alignment to show where the type starts
        kinds = [*_KIND_AFTER_A_WORD.finditer(head, title.end())]
    aligned = [kind for kind in kinds if _ALIGNED.match(kind[0])]
    kinds = aligned or [kind for kind in kinds if _TYPED.search(kind[0])] or kinds
    name_end = body = len(head)
    if kinds:
        kind = kinds[0 if title else -1]
        label = _LABEL.search(kind[0], 12)
        lines["size/type"] = one_line(kind[0][: label.start() if label else None].lstrip(HEADING))
        name_end, body = kind.start(), kind.start() + (label.start() if label else len(kind[0]))
    if title:
        lines["cr"] = title[1]
        lines["class"] = " ".join(re.findall(r"(?im)^(?!xp|source).{1,80} \d{1,2}$", head[title.end() : name_end]))
        name_end = min(name_end, title.start())
    if not kinds and (label := _LABEL.search(head, title.end() if title else 0)) and not floor:
        body, name_end = label.start(), min(name_end, label.start())
    above = head[:name_end].split("\n")
    names = [line for line in above[-8:] if not _NOT_A_NAME.match(line.strip(HEADING + " "))]
    name = above[-1] if title and above[-1].strip(HEADING + " ") else (names or [""])[-1]
    at = head.rfind(name, 0, name_end)
    name = one_line(name.strip(HEADING)).removesuffix(" Statistics")
    return top + at, top + body, name, {key: line for key, line in lines.items() if line}


def _labels(text: str) -> Iterator[tuple[str, int, int]]:
    """Each label with its span. A section's heading has the empty label."""
    any_case = text.islower()
    last, last_end = "", 0
    for found in _LABEL.finditer(text):
        label, at = _label(found, last, any_case=any_case), found.start()
        if label is None or _in_brackets(text, at) or (label == last and not found[0].strip()):
            continue
        # A class may come first, as in "Oracle Spells Known".
        if label == "spells" and (caster := _CASTER.search(text[max(at - 20, last_end) : at])):
            at -= len(caster[0].lstrip(")"))
        yield label, at, found.end()
        last, last_end = label, found.end()


def _label(found: re.Match[str], last: str, *, any_case: bool) -> str | None:
    """The label that some words are, unless they are only words."""
    group, at = found.lastgroup or "", found.start()
    word, after = found[group], found.string[found.end() : found.end() + 12]
    opens = not at or found.string.endswith(("\n", HEADING, "; "), 0, at)
    colon = found[0].endswith(":")
    if group == "section":
        return "" if word.isupper() or (opens and after[:1] in ("\n", "")) else None
    if not word:  # a line with no label, known by how it starts
        return None if last in ("saves", "defenses") and group != "abilities" else group
    if not (word[0].isupper() or word in ("hp", "cmb", "cmd") or colon or (opens and (any_case or group == "figure"))):
        return None
    label = canonical(word)
    if not colon and _needs_a_colon(found, label, opens=opens):
        return None
    if label == "init" and last == "skills" and _as_a_skill(found.string, at):
        return None
    return None if group == "phrase" and not colon and _part_of_a_name(label, last, opens, after) else label


def _needs_a_colon(found: re.Match[str], label: str, *, opens: bool) -> bool:
    """Whether a label's word is also an everyday one, and nothing else here shows it to be the label."""
    word = one_line(found[0])
    if word.lower() in _ONLY_WITH_A_COLON:
        return True
    if word.lower() in _ABBREVIATIONS:
        return not ((opens or label == "threshold") and (word.isupper() or found.string.islower()))
    if label in _ATTACK_LABELS:
        return not (opens and _AN_ATTACK.match(found.string, found.end()))
    if word.lower().endswith("like ability"):  # as in the feat Quicken Spell-Like Ability
        return not found.string.startswith(("(CL", "\n(CL"), found.end())
    if label == "abilities":
        return not _SCORES.match(found.string, found.end())
    return label == "morale" and not (opens or found.string.endswith(". ", 0, found.start()))


def _part_of_a_name(label: str, last: str, opens: bool, after: str) -> bool:
    """As in the feats Improved Defenses and Melee Weapon Mastery, which a line may break before."""
    return (
        last == "feats"
        and label not in ("skills", "gear")
        and (not opens or after.startswith((",", " Weapon", " Attack")))
    )


def _lines(text: str) -> dict[str, str]:
    lines: dict[str, str] = {}
    spans = _without_strays(text, _without_variant([("", 0, 0), *_labels(text), ("", len(text), len(text))]))
    for (known, at, start), (_, end, _) in pairwise(spans):
        if known == "special abilities":  # prose, in which a label's word is only a word
            prose = text[start:].replace(HEADING, "").partition("=====")[0]
            for gear in _GEAR.finditer(prose):
                put(lines, "gear", one_line(gear["gear"]))
            lines[known] = one_line(_GEAR.sub("", prose).strip("-\n "))
            break
        parts = [(known, at, start), *unknown_labels(text, known, start, end), ("", end, end)]
        for (label, _, first), (_, last, _) in pairwise(parts):
            value = one_line(END_OF_PARAGRAPH.split(text[first:last].lstrip(), maxsplit=1)[0])
            if label and value:
                put(lines, label, value)
    return lines


def _without_strays(text: str, spans: list[tuple[str, int, int]]) -> list[tuple[str, int, int]]:
    """A label's word in the middle of a line is only a word, if a line of that label starts elsewhere."""

    def opens(at: int) -> bool:
        return not at or text.endswith(("\n", HEADING, "; "), 0, at)

    end = next((at for label, at, _ in spans if label == "special abilities"), len(text))
    real = {label for label, at, _ in spans if label and label not in REPEATABLE and at < end and opens(at)}
    return [span for span in spans if span[0] not in real or opens(span[1])]


def _without_variant(spans: list[tuple[str, int, int]]) -> list[tuple[str, int, int]]:
    """Labels within Base Statistics are part of its text. It runs up to the scores above base attack."""
    labels = [span[0] for span in spans]
    if "base statistics" not in labels or "bab" not in labels[(start := labels.index("base statistics")) :]:
        return spans
    end = labels.index("bab", start)
    while end - 1 > start and labels[end - 1] in ("abilities", "") and labels[end]:
        end -= 1
    return spans[: start + 1] + spans[end:]
