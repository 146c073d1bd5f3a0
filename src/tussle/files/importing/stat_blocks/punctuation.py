"""The punctuation of stat blocks. Patterns in this package bound their repeats, or run on lines of bounded length."""

import re
import unicodedata

from tussle.core.sheet import Size
from tussle.spelling import DASHES

SIZES = "|".join(map(str, Size))
SIGNED = r"[+-] ?\d{1,4}"

_PLAIN = {**dict.fromkeys(DASHES, "-"), "’": "'", "‘": "'", "“": '"', "”": '"', "×": "x", "⁄": "/"}
_PLAIN["\uf0d7"] = "x"  # the multiplication sign of the Symbol font
_PLAIN |= dict.fromkeys("\ufeff\u00ad\u200b", "")
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")
_NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:,\d{3})(?!\d)|\d{1,9})")


def tidy(text: str) -> str:
    """`text` without ligatures, typographic signs, a terminal's colours or invisible characters."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]{0,20}m", "", text)
    if text.isascii():
        return text
    return _FANCY.sub(lambda sign: _PLAIN[sign[0]], unicodedata.normalize("NFKC", text.replace("½", " 1/2")))


def one_line(text: str) -> str:
    return " ".join(text.split()).strip(" ;,")


def is_dash(text: str) -> bool:
    """Whether a value says "does not apply"."""
    return text.partition("(")[0].strip(" +-*.").lower() in ("", "none", "null", "n/a")


def leading_number(text: str) -> int | None:
    found = _NUMBER.match(text)
    return int(found[1] + found[2].replace(",", "")) if found else None


def number_after(label: str, text: str) -> int | None:
    found = re.search(rf"\b(?:{label})[ :]{{0,3}}([+-]? ?\d{{1,4}})", text, re.IGNORECASE)
    return leading_number(found[1]) if found else None


def bracketed(text: str) -> str:
    """What is in the first brackets."""
    return text.partition("(")[2].partition(")")[0]


def pieces(text: str, separator: str = "[,;]") -> list[str]:
    """`text` split at each `separator` that is outside brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"[()]|{separator}", text):
        if found[0] in ("(", ")"):
            depth = depth + 1 if found[0] == "(" else max(depth - 1, 0)
        elif not depth:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part for piece in (*parts, text[start:]) if (part := piece.strip())]
