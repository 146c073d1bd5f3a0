"""Telling a file's format from its content, and reading whatever it holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tussle import limits
from tussle.catalog import assemble
from tussle.core.grid import Terrain
from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput, located
from tussle.files.documents import read_bytes, text_of
from tussle.files.importing import hero_lab, records
from tussle.files.importing.archives import parse_xml, unpacked
from tussle.files.importing.blocks import RULESETS, Block, Imported
from tussle.files.importing.creatures import read_creature
from tussle.files.importing.results import Haul, ImportedMap, Skipped
from tussle.files.importing.rosters import Roster
from tussle.files.importing.spreadsheets import Table, csv_table, xlsx_tables
from tussle.files.importing.texts import blocks_in_text
from tussle.files.importing.uvtt import read_map
from tussle.spelling import listing

_Found = Block | Imported | Skipped

_OTHER_FILES = {
    b"%PDF": "it is a PDF; copy the stat blocks out of it, and import that text",
    b"\xd0\xcf\x11\xe0": "it is an old Office file, or has a password; save it as xlsx or CSV",
}
_NO_HEADER = "a sheet needs a header row with 'name' or 'id', and other fields such as 'hp'"


def import_file(path: str | Path, ruleset: str | Ruleset) -> Haul:
    with located(str(path)):
        return import_bytes(read_bytes(Path(path), limits.IMPORT_BYTES), ruleset)


def import_bytes(raw: bytes, ruleset: str | Ruleset) -> Haul:
    """A creature that cannot be read is skipped. A file that cannot be is an error."""
    limits.IMPORT_BYTES.check(len(raw))
    rules = assemble(ruleset, ()) if isinstance(ruleset, str) else ruleset
    if problem := _OTHER_FILES.get(raw[:4]):
        raise BadInput(problem)
    if raw.startswith(b"PK\x03\x04"):
        return _gathered(_in_archive(raw, rules), rules)
    if not (text := text_of(raw)).strip():
        raise BadInput("it is empty")
    if re.match(r'\s*\{\s*"', text):
        return _map(text, rules)
    return _gathered(_in_text(text, rules), rules)


def _map(text: str, rules: Ruleset) -> Haul:
    found = read_map(text)
    if rules.grid(Terrain(), rules.options()).cell_name != "square":
        raise BadInput(f"the map is drawn on squares, and {rules.name} is not played on them")
    return Haul(map=found)


def _in_archive(raw: bytes, rules: Ruleset) -> Iterable[_Found]:
    files = unpacked(raw)
    if hero_lab.INDEX in files:
        return hero_lab.characters_in(files)
    if "xl/workbook.xml" not in files:
        raise BadInput("the archive is neither a Hero Lab portfolio nor an xlsx workbook")
    limits.XML_TAGS.check(sum(content.count(b"<") for name, content in files.items() if name.endswith(".xml")))
    roster = Roster(rules)
    if not (tables := xlsx_tables(raw, roster.is_header)):
        raise BadInput(_NO_HEADER)
    return [found for table in tables for found in _in_table(table, roster)]


def _in_text(text: str, rules: Ruleset) -> Iterable[_Found]:
    is_page = re.search(r"(?i)<html\b", text[:2000])
    if not is_page and re.match(r"\s*<(\?xml|!DOCTYPE (?!(?i:html))|ArrayOfMonster|Monster\b|ExportData)", text):
        if not (monsters := records.monsters_in(parse_xml(text))):
            raise BadInput("the XML has no <Monster>, as Combat Manager's has. From Hero Lab, import the .por file")
        return monsters
    roster = Roster(rules)
    if table := csv_table(text, roster.is_header):
        return _in_table(table, roster)
    if not (blocks := blocks_in_text(text)):
        raise BadInput(f"found no stat block in it, and no roster: {_NO_HEADER}")
    return blocks


def _in_table(table: Table, roster: Roster) -> Iterator[_Found]:
    is_database = records.is_database(table.headings)
    for row in table.rows:
        try:
            if row.fault:
                raise BadInput(row.fault)
            if is_database and "name" not in row.cells:
                raise BadInput("it has no name")
            yield records.block_of(row.cells) if is_database else roster.read(row)
        except BadInput as error:
            name = row.cells.get("name") or row.cells.get("id") or f"row {row.number}"
            yield Skipped(name, f"row {row.number}: {error}")


def _gathered(found: Iterable[_Found], rules: Ruleset) -> Haul:
    everything = list(found)
    limits.IMPORTED.check(len(everything))
    if not everything:
        raise BadInput("it holds no creatures")
    haul = Haul()
    for one in everything:
        read = _read(one, rules) if isinstance(one, Block) else one
        haul.skipped.append(read) if isinstance(read, Skipped) else haul.creatures.append(read)
    return haul.beside()


def _read(block: Block, rules: Ruleset) -> Imported | Skipped:
    if rules.name not in RULESETS:
        raise BadInput(
            f"stat blocks can be read for {listing(RULESETS)}; {rules.name} takes a roster of its own fields"
        )
    try:
        return read_creature(block, rules.name)
    except BadInput as error:
        return Skipped(block.name or "(no name)", str(error))


def import_all(paths: Sequence[Path], ruleset: str | Ruleset, only: Sequence[str] = ()) -> Haul:
    """Several files and folders as one. Among several, a file that cannot be read is skipped like a creature."""
    files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
    creatures, skipped = [], []
    maps: list[ImportedMap] = []
    for file in files:
        try:
            haul = import_file(file, ruleset)
        except BadInput as error:
            if len(files) == 1 or not file.exists():
                raise
            haul = Haul(skipped=[Skipped(file.name, str(error))])
        creatures += haul.creatures
        skipped += haul.skipped
        if haul.map and maps:
            skipped.append(Skipped(file.name, "only one map can be imported at a time"))
        maps += [haul.map] if haul.map else []
    whole = Haul(creatures, skipped, maps[0] if maps else None).beside()
    return whole.only(only) if only else whole


def _files_in(folder: Path) -> list[Path]:
    hidden = (".", "~$")  # the second is Excel's lock file
    files = [one for one in sorted(folder.rglob("*")) if one.is_file()]
    if not (files := [one for one in files if not any(p.startswith(hidden) for p in one.relative_to(folder).parts)]):
        raise BadInput(f"{folder}: the folder has no files")
    return files
