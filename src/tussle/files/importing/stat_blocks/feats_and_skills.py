"""The lines of feats and of skills."""

import re
from functools import cache

from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.punctuation import SIGNED, is_dash, leading_number, pieces
from tussle.spelling import slug

_SKILL = re.compile(rf"\b([a-z][a-z ]{{0,30}}(?:\([^()]{{0,60}}\) )?)({SIGNED})")
_AFTER_BRACKETS = re.compile(r"(?<=\)) (?=[A-Z][a-z])")
_FOOTNOTE = re.compile(r"(?<=[a-z)])(?: ?\(B\)|\[[A-Z]{1,3}\]|[A-Z]{1,3}| B)$|[*†]")


@cache
def _patterns(modelled: tuple[str, ...]) -> tuple[dict[str, str], re.Pattern[str]]:
    spellings = {feat.lower(): feat for feat in modelled}
    names = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
    return spellings, re.compile(rf"\b({names})(?:b|m)?\b(?![-'])", re.IGNORECASE)


def read_feats(draft: Draft) -> None:
    feats: list[str] = []
    spellings, modelled = _patterns(draft.modelled_feats)
    for piece in pieces(draft.take("feats")):
        # A copy from a PDF can lose the comma at the end of a line, so look for the feats that matter.
        name, bracket, rest = piece.removeprefix("and ").partition("(")
        parts = modelled.split(name)
        parts[-1] += bracket + rest
        names = (_FOOTNOTE.sub("", one.strip()) for part in parts for one in _AFTER_BRACKETS.split(part))
        feats += (spellings.get(name.lower(), name) for name in names if not is_dash(name))
    draft.put("feats", list(dict.fromkeys(feats)))


def read_skills(draft: Draft) -> None:
    text = draft.take("skills")
    totals, _, racial = text.lower().partition("racial mod")
    plain = re.sub(r"\([+-][^()]*\)", "", totals)
    skills = {slug(name): leading_number(total) for name, total in reversed(_SKILL.findall(plain))}
    draft.put("skills", dict(sorted(skills.items())))
    if racial or plain != totals or not (skills or is_dash(text)):
        draft.keep("skills", text)
