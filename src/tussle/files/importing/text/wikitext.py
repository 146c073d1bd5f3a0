"""MediaWiki's source text as Markdown, with a tab between the cells of a table's row."""

import re

_SIGN = re.compile(r"^(?:={2,4}[^=\n]{1,200}={2,4} {0,9}$|\{\|)|\'{3}", re.MULTILINE)
_UNSEEN = re.compile(
    r"<ref(?: [^<>]{0,200})?>[^<]{0,1000}</ref>|\[\[(?:Category|File|Image):[^\[\]\n]{0,500}\]\]|\{\{[^{}\n]{0,200}\}\}"
    r"|__[A-Z]{3,20}__|'{2,5}"
)
_HEADING = re.compile(r"={1,6} ?([^=]{1,200}?) ?={1,6}")
_CELL_STYLE = re.compile(r"^[^|\[]{0,200}=[^|\[]{0,200}\|")


def from_wikitext(text: str) -> str:
    """Any other text is left as it is."""
    if not _SIGN.search(text):
        return text
    lines: list[list[str]] = []
    row: list[str] | None = None
    for raw in _UNSEEN.sub("", text).split("\n"):
        line = raw.strip()
        if line.startswith("{|") or (row is not None and line.startswith("|-")):
            row = []
        elif row is None:
            heading = _HEADING.fullmatch(line)
            lines.append([f"# {heading[1]}" if heading else re.sub(r"^[*:;]{1,5} ?", "", raw)])
        elif line.startswith("|}"):
            row = None
        elif line.startswith("|+"):
            lines.append([f"# {_cell(line[2:])}"])
        elif line.startswith(("|", "!")):
            if not row:
                lines.append(row)
            row += map(_cell, re.split(r"\|\||!!", line[1:]))
        elif row:
            row[-1] = f"{row[-1][:5_000]} {line}".strip()
    return "\n".join(map("\t".join, lines))


def _cell(text: str) -> str:
    return re.sub(r"<br ?/?>", " ", _CELL_STYLE.sub("", text)).strip()
