"""A small map in text: the part of it around the combatants."""

import string
from itertools import chain, cycle

from rich.text import Text

from tussle.fight.views import View

_MARGIN = 4
_MOST_COLUMNS, _MOST_ROWS = 24, 16
_SIDE_COLOURS = ("green", "red", "blue", "magenta", "yellow", "cyan")


def tokens(setup: View) -> dict[str, Text]:
    """A letter for each combatant, from its id where possible, in its side's colour."""
    sides = dict.fromkeys(sheet["side"] for sheet in setup["combatants"].values())
    colours = dict(zip(sides, cycle(_SIDE_COLOURS)))
    marks: dict[str, Text] = {}
    for name, sheet in setup["combatants"].items():
        used = {mark.plain for mark in marks.values()}
        letters = chain(name.upper(), string.ascii_letters)
        letter = next((one for one in letters if one.isascii() and one.isalnum() and one not in used), "@")
        marks[name] = Text(letter, f"bold {colours[sheet['side']]}")
    return marks


def draw_map(setup: View, state: View) -> list[Text]:
    ground = setup["map"]
    cells = {tuple(at): Text("~") for at in ground["difficult"]}
    cells |= {tuple(at): Text("=") for at in ground["cover"]}
    cells |= {tuple(hazard["at"]): Text("?", "yellow") for hazard in setup["hidden_hazards"]}
    cells |= {tuple(hazard["at"]): Text("^", "yellow") for hazard in ground["hazards"]}
    cells |= {tuple(wall): Text("#") for wall in ground["walls"]}
    cells |= {tuple(item["at"]): Text("*") for item in state["ground"]}
    filled = _creatures(setup, state)
    cells |= filled
    centre = state["combatants"][state["turn"]]["at"]
    columns = _window([x for x, _ in filled], centre[0], ground["width"], _MOST_COLUMNS)
    rows = _window([y for _, y in filled], centre[1], ground["height"], _MOST_ROWS)
    sides = _sides(ground)
    width = 4 if ground["cells"] == "hex" else max(len(str(x)) for x in columns) + 1
    lines = [Text(" " * 4 + "".join(f"{x:>{width}}" for x in columns), "dim")]
    for y in rows:
        shifted = ground["cells"] == "hex" and y % 2
        line = Text.assemble((f"{y:>4}", "dim"), " " * (width // 2) if shifted else "")
        for x in columns:
            line.append(f"{sides.get(((x - 1, y), (x, y)), ''):>{width - 1}}")
            line.append(cells.get((x, y), Text(".", "dim")))
        lines.append(line)
        below = "".join(f"{sides.get(((x, y), (x, y + 1)), ''):>{width}}" for x in columns)
        if below.strip():
            lines.append(Text(" " * 4 + below.rstrip()))
    return lines


def _sides(ground: View) -> dict[tuple[tuple[int, ...], tuple[int, ...]], str]:
    """What stands between two cells: a thin wall, a closed door or an open one."""
    marks = {(tuple(one), tuple(other)): "|" if one[1] == other[1] else "-" for one, other in ground["thin_walls"]}
    for door in ground["doors"]:
        marks |= {(tuple(one), tuple(other)): "/" if door["open"] else "+" for one, other in door["between"]}
    return marks


def _creatures(setup: View, state: View) -> dict[tuple[int, ...], Text]:
    marks = tokens(setup)
    cells: dict[tuple[int, ...], Text] = {}
    # Those who are down are drawn first, so that anyone standing over them shows.
    for name, creature in sorted(state["combatants"].items(), key=lambda entry: "down" not in entry[1]["conditions"]):
        if name in state["hidden"]:
            continue
        (column, row), span = creature["at"], setup["combatants"][name]["span"]
        mark = Text("x", marks[name].style) if "down" in creature["conditions"] else marks[name]
        cells |= {(column + x, row + y): mark for x in range(span) for y in range(span)}
    return cells


def _window(occupied: list[int], centre: int, size: int | None, most: int) -> range:
    """The columns, or rows, to draw: all of a small map, or else those around the action."""
    if size and size <= most:
        return range(size)
    low, high = min(occupied) - _MARGIN, max(occupied) + _MARGIN + 1
    if size:
        low, high = max(low, 0), min(high, size)
    low = max(low, min(centre - most // 2, high - most))
    return range(low, min(high, low + most))
