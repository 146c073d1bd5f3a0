"""From CSV or xlsx, as people save them, to a header and the rows under it."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tussle import limits
from tussle.errors import BadInput
from tussle.spelling import quoted, slug

_HEADER_WITHIN = 30  # rows; those above it are a title
_TYPESET = re.compile("[\ufb00-\ufb06\xa0\u2009\u202f]")  # ligatures and odd spaces
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,20}m")  # a terminal's
_TOTALS = ("total", "totals", "sum", "average")

IsHeader = Callable[[Sequence[str]], bool]


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """Those that are not empty, by their column's heading as a slug."""
    fault: str = ""


class Table(NamedTuple):
    headings: list[str]
    rows: list[Row]


def csv_table(text: str, is_header: IsHeader) -> Table | None:
    """Whichever separator gives a header is the file's. Without one, this is no table."""
    top = text[:100_000].split("\n")[:_HEADER_WITHIN]
    for separator in ",;\t|":
        for index, line in enumerate(top):
            if is_header(_headings(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))):
                body = io.StringIO(text.split("\n", index)[-1])
                reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
                try:
                    return _table(enumerate(reader, index + 1), is_header)
                except csv.Error as error:
                    line_number = reader.line_num + index
                    raise BadInput(f"line {line_number}: not valid CSV ({error}); is a quote left open?") from None
    return None


def xlsx_tables(raw: bytes, is_header: IsHeader) -> list[Table]:
    """Each sheet of a workbook that has a header. The caller has checked the archive's size."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like, which are of no use here
            tables = []
            for sheet in load_workbook(io.BytesIO(raw), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs write them wrongly
                rows = (list(map(_text, row)) for row in sheet.iter_rows(values_only=True))
                tables.append(_table(enumerate(rows, 1), is_header))
    except BadInput:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise BadInput("the workbook is damaged or has XML entities; save it again, as xlsx or CSV") from None
    return [table for table in tables if table]


def _text(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _clean(cell: str) -> str:
    cell = _COLOURS.sub("", cell)
    return _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), cell).strip()


def _headings(cells: Sequence[str]) -> list[str]:
    return [slug(cell[:100]) for cell in cells[: limits.COLUMNS.most]]


def _table(numbered: Iterator[tuple[int, Sequence[str]]], is_header: IsHeader) -> Table | None:
    tops = (_headings(cells) for _, cells in islice(numbered, _HEADER_WITHIN))
    if (headings := next(filter(is_header, tops), None)) is None:
        return None
    for heading in filter(None, headings):
        if headings.count(heading) > 1:
            raise BadInput(f"two columns are headed {quoted(heading)}")
    return Table(headings, list(_rows(numbered, headings)))


def _rows(numbered: Iterable[tuple[int, Sequence[str]]], headings: list[str]) -> Iterator[Row]:
    for count, (number, given) in enumerate(numbered, 1):
        cells = list(map(_clean, given))
        if "".join(cells) in ("", "```") and count <= limits.NUMBER.most:
            continue
        limits.IMPORTED.check(count)
        limits.COLUMNS.check(len(cells))
        if slug(cells[0][:100]) == headings[0] and _headings(cells) == headings:  # repeated on each printed page
            continue
        stray = next(filter(None, cells[len(headings) :]), "")
        fault = stray and f"{quoted(stray)} is beyond the last column; put quotes round a cell that holds the separator"
        if slug(cells[0][:100]).rstrip(":") in _TOTALS:
            fault = "it looks like a row of totals"
        named = (heading or f"column-{index}" for index, heading in enumerate(headings, 1))
        yield Row(number, {heading: cell for heading, cell in zip(named, cells, strict=False) if cell}, fault)
