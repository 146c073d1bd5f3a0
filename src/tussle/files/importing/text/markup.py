"""HTML and Markdown as plain lines, with a tab between the cells of a table's row."""

import html
import re

from tussle.files.importing.stat_blocks.punctuation import tidy

HEADING = "\x01"
"""Starts a line that was a heading."""
END_OF_PARAGRAPH = re.compile(rf"\n(?:\n|{HEADING}|[-=]{{3}})")

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,12})(?:[\s/][^<>]{0,1000})?>|<![^<>]{0,1000}>")
_BREAKS = frozenset(("p", "div", "br", "li", "hr", "table", "section", "dt", "title"))
_UNSEEN = ("script", "style", "sup")
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]|\[([^\[\]\n]{0,200})\]\([^()\s]{0,500}\)")
_EMPHASIS = re.compile(r"[*_`\\]")
_WIKI_EDIT_LINK = re.compile(r"(?: ?\[ ?(?:edit(?: source)?)? ?\]|(?<=[a-z)]) Edit) ?$", re.MULTILINE)
_MARGIN = re.compile(r"(?:> ?){0,5}(?:(#{1,6}) |[-•] (?=[A-Za-z]))?")


def plain_lines(text: str) -> list[str]:
    text = _WIKI_EDIT_LINK.sub("", tidy(_without_tags(text)))
    text = _EMPHASIS.sub("", _LINK.sub(lambda link: link[1] or link[2] or "", text))
    return [line for raw in text.splitlines() if (line := _plain_line(raw)) is not None]


def _plain_line(raw: str) -> str | None:
    line = raw.strip(" ")
    margin = _MARGIN.match(line)
    assert margin
    line = line[margin.end() :]
    if line.startswith("|"):
        if not line.strip("|-: "):
            return None
        line = line[1:].removesuffix("|").replace("|", "\t")
    line = "\t".join(" ".join(cell.split()) for cell in line.split("\t"))
    return HEADING + line if margin[1] else line


def _without_tags(text: str) -> str:
    """Not by `html.parser`, which takes quadratic time over tags that never close."""
    parts: list[str] = []
    end, cells, in_row, unseen = 0, 0, False, ""
    for tag in _TAG.finditer(text):
        closing, name = bool(tag[1]), (tag[2] or "").lower()
        between, end = text[end : tag.start()], tag.end()
        if not unseen:
            parts.append(re.sub(r"\s", " ", between) if in_row else between)
        if name in _UNSEEN:
            unseen = "" if closing else name
        elif name in ("tr", "table"):
            in_row, cells = name == "tr" and not closing, 0
            parts.append("\n" * (in_row or name == "table"))
        elif name in ("td", "th") and not closing:
            parts.append("\t" * bool(cells))
            cells += 1
        elif re.fullmatch("h[1-6]", name):
            parts.append("\n" if closing else "\n# ")
        elif name in _BREAKS:
            parts.append(" " if in_row else "\n")
    # A run of digits too long for a character would make `unescape` fail.
    return html.unescape(re.sub(r"&#\d{9}", "", "".join([*parts, text[end:]])))
