"""Hero Lab portfolios: a zip with each character's stat block and totals by maneuver, or one older XML file."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element

from tussle import limits
from tussle.errors import BadInput, located
from tussle.files.documents import text_of
from tussle.files.importing.formats.archives import parse_xml
from tussle.files.importing.results import BlockInFile, Skipped
from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.text.finding import blocks_in_text
from tussle.spelling import slug

INDEX = "index.xml"
_NOT_MANEUVERS = ("awesome blow", "feint", "pull", "push")
_SIDES = {"yes": "party", "ally": "party", "no": "foes", "enemy": "foes"}
_NO_BLOCK = "the portfolio has no stat block for it; save it again in Hero Lab, with stat blocks"


class _Files:
    """A minion may be printed in its master's files. Each is read once, however often the index names it."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._unread = dict(files)
        self._blocks: dict[str, list[Block]] = {}
        self._details: dict[str, dict[str, Element]] = {}

    def take_block(self, path: str, name: str, *, or_next: bool) -> Block | None:
        if path in self._unread:
            self._blocks[path] = blocks_in_text(text_of(self._unread.pop(path)))
        blocks = self._blocks.get(path, [])
        named = (at for at, block in enumerate(blocks[:100]) if slug(block.name) == slug(name))
        at = next(named, 0 if or_next and blocks else None)
        return None if at is None else blocks.pop(at)

    def take_details(self, path: str, name: str) -> Element | None:
        if path in self._unread:
            characters = [*parse_xml(text_of(self._unread.pop(path))).iter("character")]
            self._details[path] = {slug(one.get("name", "")): one for one in reversed(characters)}
        details = self._details.get(path, {})
        return details.pop(slug(name) if slug(name) in details else "", None)


def characters_in(files: Mapping[str, bytes]) -> Iterator[BlockInFile | Skipped]:
    with located(INDEX):
        index = parse_xml(text_of(files[INDEX]))
    contents = _Files(files)
    characters = [*index.iter("character")]
    limits.IMPORTED.check(len(characters))
    masters = {minion: master for master in characters for minion in master.iterfind("minions/character")}
    sides: dict[Element | None, str] = {}
    for character in characters:
        name, master = character.get("name", ""), masters.get(character)
        own = _paths(character)
        paths = own or ({} if master is None else _paths(master))
        sides[character] = sides.get(master) or _side(character)
        try:
            blocks = (contents.take_block(paths.get(form, ""), name, or_next=bool(own)) for form in ("text", "html"))
            if not (block := next(filter(None, blocks), None)):
                raise BadInput(_NO_BLOCK)
            details = contents.take_details(paths.get("xml", ""), name)
        except BadInput as error:
            yield Skipped(name, str(error))
            continue
        lines = block.lines
        if details is not None:
            sides[character] = sides[character] or _side(details)
            if (totals := details.find("maneuvers")) is not None:
                lines = _with_totals(lines, totals)
        yield BlockInFile(replace(block, name=name or block.name, lines=lines), sides[character])


def _paths(character: Element) -> dict[str | None, str]:
    blocks = character.iterfind("statblocks/statblock")
    return {one.get("format"): f"{one.get('folder')}/{one.get('filename')}" for one in blocks}


def _side(character: Element) -> str:
    return _SIDES.get(character.get("isally") or character.get("relationship", ""), "")


def is_old_portfolio(root: Element) -> bool:
    return root.get("signature") == "Hero Lab Portfolio"


def heroes_in(root: Element) -> Iterator[BlockInFile | Skipped]:
    """A minion is either within its master's element, or printed after its master's stat block."""
    sides: dict[Element, str] = {}
    for hero in root.iter():
        side = sides.get(hero) or _side(hero)
        sides |= dict.fromkeys(hero, side)
        if (printed := hero.findtext("statblock")) is None and hero.tag != "hero":
            continue
        name = hero.get("heroname", "")
        if not (blocks := blocks_in_text(printed or "")):
            yield Skipped(name or "(no name)", _NO_BLOCK)
        for at, block in enumerate(blocks):
            yield BlockInFile(replace(block, name=name) if name and not at else block, side)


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
