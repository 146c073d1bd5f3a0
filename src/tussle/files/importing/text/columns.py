"""Stat blocks laid out as a table: labels down the side, and a column for each creature."""

import re
from itertools import pairwise

from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.stat_blocks.punctuation import SIZES
from tussle.files.importing.text.labels import CANONICAL, canonical, put

_SIZE_AND_TYPE = re.compile(rf"(?:{SIZES})\b", re.IGNORECASE)
_BODY = frozenset(CANONICAL.values()) - {"size/type"}
_MOST_COLUMNS, _MOST_ROWS, _MOST_TITLES = 30, 100, 3


def blocks_in_table(table: list[str], heading: str) -> list[Block]:
    """The creatures in some rows of tab-separated cells; none, if it is another kind of table."""
    rows = [row.split("\t") for row in table]
    starts = [_top(rows, at) for at, row in enumerate(rows) if canonical(row[0]) == "hd"]
    parts = (rows[start:end][:_MOST_ROWS] for start, end in pairwise([*starts, len(rows)]))
    return [block for part in parts for block in _columns(part, heading)]


def _top(rows: list[list[str]], hit_dice: int) -> int:
    """The first of the rows of names and sizes above a row of Hit Dice. A table may hold several such sets."""
    top = hit_dice
    while top > max(hit_dice - _MOST_TITLES, 0) and canonical(rows[top - 1][0]) not in _BODY:
        top -= 1
    return top


def _columns(rows: list[list[str]], heading: str) -> list[Block]:
    labels = [canonical(row[0]) for row in rows]
    if "ac" not in labels:
        return []
    first = labels.index("hd")
    width = min(len(rows[first]) - 1, _MOST_COLUMNS)
    # A copy from a web page often loses the empty corner cell.
    above = [row[1 : width + 1] if len(row) > width else row for row in rows[:first]]
    blocks = []
    for column in range(width):
        if not any(map(str.isdigit, rows[first][column + 1])):
            continue
        titles = [row[column] for row in above if column < len(row) and row[column]]
        lines = {}
        if kinds := [title for title in titles if _SIZE_AND_TYPE.match(title)]:
            lines["size/type"] = kinds[-1]
            titles.remove(kinds[-1])
        for label, row in zip(labels[first:], rows[first:], strict=True):
            if label and len(row) > 1:
                put(lines, label, row[min(column + 1, len(row) - 1)])  # a short row's last cell spans the rest
        blocks.append(Block(titles[0] if titles else heading, lines))
    return blocks
