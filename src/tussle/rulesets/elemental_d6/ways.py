"""Where a purchase takes the target, or something of the target's."""

from collections.abc import Iterator, Mapping
from itertools import islice, pairwise, takewhile

from tussle import limits
from tussle.core.choices import Choice, Kind
from tussle.core.fields import read_cell
from tussle.core.forcing import Path, forced_ways, straight_away
from tussle.core.grid import Cell
from tussle.core.movement import blocked, no_room
from tussle.errors import Evident
from tussle.rulesets.elemental_d6.purchases import Maneuver

FARTHEST_OFFERED = 8  # hexes; a wish may name more
TOWARD = Choice("to", Kind.CELL, "To which hex?", default="straight away from the attacker")

_FARTHEST = 2 * limits.MAP_SIDE.most
_SURVEYED = 3_000  # hexes, in search of a way round


class Way:
    """How a thing gets from the target's hex to another: round walls and creatures, by the shortest way."""

    def __init__(self, maneuver: Maneuver) -> None:
        self.maneuver, self.attacker, self.target = maneuver, maneuver.attacker, maneuver.target

    # What differs between purchases

    @property
    def may_turn(self) -> bool:
        return True

    def may_step(self, at: Cell, to: Cell) -> bool:
        return not blocked(self.target, at, to)

    def stops_after(self, path: Path) -> int | None:
        """After how many steps a known hazard ends it, if one does."""
        return None

    # What a purchase asks

    @classmethod
    def goes_nowhere(cls, maneuver: Maneuver) -> str | None:
        way, table = cls(maneuver), maneuver.attacker.table
        if not table.scene.mapped or any(way._path(to, 1) for to in way._destinations(1)):
            return None
        to = table.stated(maneuver.attacker.id, TOWARD)
        return Evident(f"there is no open way from {maneuver.target}'s hex{f' to {to}' if to else ''}")

    @classmethod
    def choose(cls, maneuver: Maneuver, hexes: int) -> Path:
        """At least one hex, and up to so many, unless it `goes_nowhere`."""
        way, hexes = cls(maneuver), min(hexes, _FARTHEST)
        if not maneuver.attacker.table.scene.mapped:
            return [maneuver.target.at] * hexes
        return way._path(maneuver.attacker.choose(TOWARD, way._destinations(hexes)), hexes)

    def _destinations(self, hexes: int) -> Iterator[Cell]:
        """The one that is stated. Else the default, if that is open, and at a table every other within range."""
        table, target = self.attacker.table, self.target
        if stated := table.stated(self.attacker.id, TOWARD):
            yield read_cell(stated)
            return
        default = self._open_part(straight_away(target, self.attacker, hexes))[-1:]
        yield from default
        if table.attended and not (default and table.takes_the_first_option):
            in_range = takewhile(lambda found: len(found[1]) <= hexes, forced_ways(target, self.may_step))
            ways = dict(islice(in_range, _SURVEYED))
            nearby = target.grid.around(target.space, min(hexes, FARTHEST_OFFERED))
            others = (to for to in nearby if to in ways and [to] != default)
            yield from (to for to in others if self._path(to, hexes, ways)[-1:] == [to])

    def _path(self, to: Cell, hexes: int, known: Mapping[Cell, Path] = {}) -> Path:
        """If there is no way to a hex, the line toward it as far as that is open."""
        target = self.target
        line = list(islice(target.grid.line(target.at, to), _FARTHEST))
        path = self._open_part(line)
        if path != line and self.may_turn and not no_room(target, to, ignoring=[self.attacker]):
            ways = islice(forced_ways(target, self.may_step), _SURVEYED)
            path = known.get(to) or next((way for at, way in ways if at == to), path)
        return path[:hexes][: self.stops_after(path[:hexes])]

    def _open_part(self, line: Path) -> Path:
        steps = takewhile(lambda step: self.may_step(*step), pairwise([self.target.at, *line]))
        return [to for _, to in steps]
