"""Hero Lab portfolios: a zip with a stat block for each character, and its totals by maneuver."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element

from tussle.errors import BadInput, located
from tussle.files.documents import text_of
from tussle.files.importing.formats.archives import parse_xml
from tussle.files.importing.results import Skipped
from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.text.finding import blocks_in_text

INDEX = "index.xml"
_NOT_MANEUVERS = ("awesome blow", "feint", "pull", "push")


def characters_in(files: Mapping[str, bytes]) -> Iterator[Block | Skipped]:
    with located(INDEX):
        index = parse_xml(text_of(files[INDEX]))
    unread = dict(files)  # each is read once, however often the index names it
    for character in index.iter("character"):
        name = character.get("name", "")
        paths = {
            one.get("format"): f"{one.get('folder')}/{one.get('filename')}"
            for one in character.iterfind("statblocks/statblock")
        }
        try:
            printed = unread.pop(paths.get("text", ""), None) or unread.pop(paths.get("html", ""), b"")
            if not (blocks := blocks_in_text(text_of(printed))):
                raise BadInput("the portfolio has no stat block for it; save it again in Hero Lab, with stat blocks")
            details = unread.pop(paths.get("xml", ""), None)
            totals = parse_xml(text_of(details)).find(".//character/maneuvers") if details else None
        except BadInput as error:
            yield Skipped(name, str(error))
        else:
            block = blocks[0]
            lines = block.lines if totals is None else _with_totals(block.lines, totals)
            yield replace(block, name=name or block.name, lines=lines)


def _with_totals(lines: dict[str, str], totals: Element) -> dict[str, str]:
    """Add the totals that the printed lines leave out."""
    lines = dict(lines)
    for label, wording in (("cmb", "{} {}"), ("cmd", "{} vs. {}")):
        line = lines.get(label) or totals.get(label, "")
        extra = [
            wording.format(total, maneuver)
            for one in totals.iterfind("maneuvertype")
            if (total := one.get(label)) not in (None, totals.get(label))
            and (maneuver := one.get("name", "").lower()) not in _NOT_MANEUVERS
            and maneuver.removesuffix("e") not in line.lower()  # "grappling" says it too
        ]
        if extra:
            line = f"{line[:-1] + ', ' if line.endswith(')') else line + ' ('}{', '.join(extra)})"
        if line:
            lines[label] = line
    return lines
