"""Telling a file's format from its content, and reading whatever it holds."""

import re
from collections.abc import Iterable, Iterator

from tussle import limits
from tussle.catalog import assemble
from tussle.core.grid import Terrain
from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput
from tussle.files.documents import text_of
from tussle.files.importing.formats import d20pfsrd, hero_lab, unsupported
from tussle.files.importing.formats.archives import parse_xml, unpacked
from tussle.files.importing.formats.rosters import RosterReader
from tussle.files.importing.formats.spreadsheets import Table, csv_table, xlsx_tables
from tussle.files.importing.formats.universal_vtt import read_map
from tussle.files.importing.results import BlockInFile, Imported, ImportResult, Skipped, Steps, finished
from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.stat_blocks.reader import read_creature
from tussle.files.importing.stat_blocks.targets import target_of
from tussle.files.importing.text.finding import blocks_in_text

_Found = Block | BlockInFile | Imported | Skipped

_NO_HEADER = "a sheet needs a header row with 'name' or 'id', and other fields such as 'hp'"


def import_bytes(raw: bytes, ruleset: str | Ruleset) -> ImportResult:
    """A creature that cannot be read is skipped. A file that cannot be is an error."""
    return finished(import_in_steps(raw, ruleset))


def import_in_steps(raw: bytes, ruleset: str | Ruleset) -> Steps:
    limits.IMPORT_BYTES.check(len(raw))
    rules = assemble(ruleset, ()) if isinstance(ruleset, str) else ruleset
    unsupported.refuse_by_bytes(raw)
    if raw.startswith(b"PK\x03\x04"):
        return (yield from _gathered(_in_archive(raw, rules), rules))
    if not (text := text_of(raw)).strip():
        raise BadInput("it is empty")
    unsupported.refuse_by_text(text)
    if re.match(r'\s*\{\s*"', text):
        return _map(text, rules)
    return (yield from _gathered(_in_text(text, rules), rules))


def _map(text: str, rules: Ruleset) -> ImportResult:
    found = read_map(text)
    if rules.grid(Terrain(), rules.options()).cell_name != "square":
        raise BadInput(f"the map is drawn on squares, and {rules.name} is not played on them")
    return ImportResult(map=found)


def _in_archive(raw: bytes, rules: Ruleset) -> Iterable[_Found]:
    files = unpacked(raw)
    if hero_lab.INDEX in files:
        return hero_lab.characters_in(files)
    if "xl/workbook.xml" not in files:
        raise BadInput("the archive is neither a Hero Lab portfolio nor an xlsx workbook")
    limits.XML_TAGS.check(sum(content.count(b"<") for name, content in files.items() if name.endswith(".xml")))
    roster = RosterReader(rules)
    if not (tables := xlsx_tables(raw, roster.is_header)):
        raise BadInput(_NO_HEADER)
    return [found for table in tables for found in _in_table(table, roster)]


def _in_text(text: str, rules: Ruleset) -> Iterable[_Found]:
    is_page = re.search(r"(?i)<html\b", text[:2000])
    if not is_page and re.match(
        r"\s*<(\?xml|!DOCTYPE (?!(?i:html))|ArrayOfMonster|Monster\b|ExportData|document )", text
    ):
        if hero_lab.is_old_portfolio(root := parse_xml(text)):
            return hero_lab.heroes_in(root)
        if not (monsters := d20pfsrd.monsters_in(root)):
            raise BadInput("the XML has no <Monster>, as Combat Manager's has. From Hero Lab, import the .por file")
        return monsters
    roster = RosterReader(rules)
    if table := csv_table(text, roster.is_header):
        return _in_table(table, roster)
    if not (blocks := blocks_in_text(text)):
        unsupported.refuse_our_own(text)
        raise BadInput(f"found no stat block in it, and no roster: {_NO_HEADER}")
    return blocks


def _in_table(table: Table, roster: RosterReader) -> Iterator[_Found]:
    is_database = d20pfsrd.is_database(table.headings)
    gaps = d20pfsrd.gaps_in(table.headings)
    for row in table.rows:
        try:
            if row.fault:
                raise BadInput(row.fault)
            if is_database and "name" not in row.cells:
                raise BadInput("it has no name")
            yield BlockInFile(d20pfsrd.block_in_row(row.cells), warnings=gaps) if is_database else roster.read(row)
        except BadInput as error:
            name = row.cells.get("name") or row.cells.get("id") or f"row {row.number}"
            yield Skipped(name, f"row {row.number}: {error}")


def _gathered(found: Iterable[_Found], rules: Ruleset) -> Steps:
    everything = list(found)
    limits.IMPORTED.check(len(everything))
    if not everything:
        raise BadInput("it holds no creatures")
    read: list[Imported | Skipped] = []
    for one in everything:
        yield len(read) / len(everything)
        read.append(_read(one, rules))
    creatures = [one for one in read if isinstance(one, Imported)]
    return ImportResult(creatures, [one for one in read if isinstance(one, Skipped)]).with_unique_ids()


def _read(found: _Found, rules: Ruleset) -> Imported | Skipped:
    if isinstance(found, Imported | Skipped):
        return found
    block, side, warnings = BlockInFile(found) if isinstance(found, Block) else found
    target_of(rules)  # a game that takes no stat block refuses the whole file
    try:
        creature = read_creature(block, rules)
    except BadInput as error:
        return Skipped(block.name or "(no name)", str(error))
    creature = creature._replace(warnings=[*warnings, *creature.warnings])
    return creature.changed(side=side) if side else creature
