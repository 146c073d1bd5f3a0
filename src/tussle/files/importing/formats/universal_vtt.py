"""Universal VTT maps, as Dungeondraft and others export them."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tussle import limits
from tussle.core.grid import Cell
from tussle.errors import BadInput
from tussle.files.documents import parse_json
from tussle.files.importing.results import ImportedMap
from tussle.files.maps import Map
from tussle.files.problems import validated
from tussle.spelling import counted

# A hair off each cell's centre, so that a wall through the centre falls on one side of it, and leaves no gap.
_CENTRE = (0.5 + 1.3e-7, 0.5 + 3.1e-7)
_IMAGE_TYPES = {"iVBOR": "png", "/9j/": "jpeg", "UklGR": "webp"}  # how each starts in base64

_MOST_LISTED = 20

_Coordinate = Annotated[float, Field(ge=-limits.NUMBER.most, le=limits.NUMBER.most)]
_Spot = tuple[float, float]


class _Point(BaseModel):
    x: _Coordinate = 0
    y: _Coordinate = 0


class _Resolution(BaseModel):
    map_origin: _Point = _Point()
    map_size: _Point


class _Portal(BaseModel):
    bounds: list[_Point]
    closed: bool = True


class _Export(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] = []
    objects_line_of_sight: list[Any] = []
    portals: list[_Portal] = []
    image: str | None = None


def read_map(text: str) -> ImportedMap:
    document = parse_json(text)
    if "resolution" not in document:
        raise BadInput("the only JSON that can be imported is a Universal VTT map, and this has no 'resolution'")
    export = validated(_Export, document)
    origin, size = export.resolution.map_origin, export.resolution.map_size
    width, height = ceil(size.x), ceil(size.y)
    table: dict[str, Any] = {"width": width, "height": height}
    validated(Map, table)

    def on_map(line: list[_Point]) -> list[_Spot]:
        return [(point.x - origin.x, point.y - origin.y) for point in line]

    lines = [*map(on_map, export.line_of_sight)]
    portals = [(portal.closed, on_map(portal.bounds)) for portal in export.portals]
    segments = (segment for line in (*lines, *(line for _, line in portals)) for segment in pairwise(line))
    limits.WALL_LENGTH.check(sum(ceil(abs(a[0] - b[0]) + abs(a[1] - b[1])) for a, b in segments))
    # A cropped export still lists the portals of the whole map.
    inside = [(closed, walls) for closed, line in portals if (walls := _walls([line], width, height))]
    shut, gaps = ([walls for closed, walls in inside if closed is wanted] for wanted in (True, False))
    fixed = set(_walls(lines, width, height))
    table["thin_walls"] = _written(sorted(fixed.union(*shut)))  # a door takes the place of its thin walls
    doors = [(closed, walls if closed else sorted(set(walls) - fixed)) for closed, walls in inside]
    if doors := [(closed, walls) for closed, walls in doors if walls]:
        table["doors"] = [{"between": _written(walls), "open": not closed} for closed, walls in doors]
    image = export.image or ""
    kind = next((kind for start, kind in _IMAGE_TYPES.items() if image.startswith(start)), None)
    remarks = [
        (len(gaps), "portal", _left_open(gaps)),
        (len(export.objects_line_of_sight), "outline", "of furniture and other objects left out"),
        (bool(image and not kind), "image", "left out, as it is not PNG, JPEG or WebP"),
    ]
    warnings = [f"{counted(int(number), noun)} {fate}" for number, noun, fate in remarks if number]
    return ImportedMap(table, f"data:image/{kind};base64,{image}" if kind else "", warnings)


def _written(walls: list[tuple[Cell, Cell]]) -> list[list[list[int]]]:
    return [[list(one), list(other)] for one, other in walls]


def _left_open(gaps: list[list[tuple[Cell, Cell]]]) -> str:
    walls = _written([wall for gap in gaps for wall in gap])
    listed = ", ".join(map(str, walls[:_MOST_LISTED])) + (", ..." if len(walls) > _MOST_LISTED else "")
    return (
        "left open: the file does not tell a window from an open door. "
        f"If nobody can pass through one, close it: {listed}"
    )


def _walls(lines: list[list[_Spot]], width: int, height: int) -> list[tuple[Cell, Cell]]:
    """A wall stands between two cells if a line passes between their centres."""
    segments = [segment for line in lines for segment in pairwise(line)]
    walls: set[tuple[Cell, Cell]] = set()
    for start, end in segments:
        walls.update(((x, y), (x, y + 1)) for x, y in _crossings(start, end, axis=0))
        walls.update(((x, y), (x + 1, y)) for y, x in _crossings(start, end, axis=1))
    return sorted(wall for wall in walls if all(0 <= x < width and 0 <= y < height for x, y in wall))


def _crossings(start: _Spot, end: _Spot, axis: int) -> Iterator[tuple[int, int]]:
    """Each column (or row) whose middle a segment crosses, with the last cell in it before the crossing."""
    (u0, v0), (u1, v1) = sorted((at[axis] - _CENTRE[axis], at[1 - axis] - _CENTRE[1 - axis]) for at in (start, end))
    for u in range(ceil(u0), ceil(u1)):
        yield u, floor(v0 + (v1 - v0) * (u - u0) / (u1 - u0))
