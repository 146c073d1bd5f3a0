"""`set map`: the game master opens a door, or changes the walls and the ground, in the middle of a fight."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from tussle.core.fields import read_cell
from tussle.core.grammar import Override
from tussle.core.grid import Cell, Door, Side, spell_cell
from tussle.core.remarks import Found
from tussle.core.scene import Scene
from tussle.core.table import Table
from tussle.errors import BadInput, Evident, Refused, located
from tussle.fight import roster
from tussle.files.encounters import restaged
from tussle.files.keys import look_up, overlaid
from tussle.files.maps import Map, check_sides
from tussle.files.problems import validated
from tussle.spelling import listing, one_of, quoted, slug

MAP = "map"

_EDITS = {
    "open": "opens the door",
    "close": "closes the door",
    "door": "puts a door",
    "wall": "puts a wall",
    "cover": "puts cover",
    "difficult": "makes the ground difficult",
    "hazard": "puts a hazard",
    "reveal": "reveals the hazard",
    "hide": "hides the hazard",
    "clear": "clears the map",
}

Keys = Mapping[str, str]


def is_meant(scene: Scene, override: Override) -> bool:
    """A combatant may be called `map` too, and keeps every key that it has."""
    verb, subject, keys = override
    if verb != "set" or slug(subject) != MAP:
        return False
    own = {*map(slug, scene.ruleset.sheet.model_fields), *map(slug, scene.ruleset.creature.counters)}
    return MAP not in map(slug, scene.seats) or slug(next(iter(keys), "")) in _EDITS.keys() - own


def edited(scene: Scene, keys: Keys, read_value: Callable[[str, str], Any]) -> Scene:
    """The first key says what to do, and where. Any others are the fields of a new hazard."""
    if not scene.mapped:
        raise BadInput("nobody has a position in this fight, so it has no map")
    edit, cells, sides = _read(keys)
    fields = {key: read_value(key, text) for key, text in list(keys.items())[1:]}
    if fields and edit != "hazard":
        raise BadInput(f"make one change to the map at a time: {next(iter(fields))}= cannot follow {edit}=")
    ground = _Ground(scene)
    with located(edit):
        ground.change(edit, cells, sides, fields)
    check_sides((staged := ground.staged()).grid)
    return staged


def carry_out(table: Table, keys: Keys, before: Scene) -> None:
    """At a table that has the new map, which must leave everybody room."""
    grid = table.scene.grid
    for creature in map(table.creatures.__getitem__, roster.present(table.state)):
        if grid.obstacle_in(creature.space) and not before.grid.obstacle_in(creature.space):
            raise Refused(f"{creature} is in the way")
    for hold in table.state.holds:
        ends = table.creatures[hold.holder].space, table.creatures[hold.target].space
        if before.grid.in_sight(*ends) and not grid.in_sight(*ends):
            raise Refused(f"{hold.holder}'s {hold.kind} on {hold.target} is in the way")
    edit, cells, sides = _read(keys)
    places = [f"at {listing(map(spell_cell, cells))}"] * bool(cells) + list(map(_between, sides))
    news = f"The game master {_EDITS[edit]} {listing(places)}."
    table.note(news if edit in ("hazard", "hide", "clear") else Evident(news))  # those may be about a hidden hazard


def with_found_hazards(table: Table) -> Scene:
    """The table's scene, with the hidden hazards that were entered there in plain sight."""
    if not (cells := [event.at for event in table.events if isinstance(event, Found)]):
        return table.scene
    ground = _Ground(table.scene)
    ground.change("reveal", cells, [], {})
    return ground.staged()


def _read(keys: Keys) -> tuple[str, list[Cell], list[Side]]:
    """Places are joined by `+`. Each is a cell, or the side between two: `3,2/4,2`."""
    if not keys:
        raise BadInput("say what to change, as in 'set map open=3,2/4,2'")
    key, text = next(iter(keys.items()))
    with located(edit := one_of("change to the map", key, _EDITS)):
        places = [tuple(map(read_cell, place.split("/"))) for place in dict.fromkeys(text.split("+"))]
        cells, sides = [one[0] for one in places if len(one) == 1], [frozenset(one) for one in places if len(one) > 1]
        if any(len(side) != 2 for side in sides) or (cells and edit in ("open", "close", "door")):
            raise BadInput(f"expected the two cells that it is between, such as 3,2/4,2, not {quoted(text)}")
        if sides and edit not in ("open", "close", "door", "wall", "clear"):
            raise BadInput(f"expected cells, such as 3,2+3,3, not {quoted(text)}")
    return edit, cells, sides


def _between(side: Side) -> str:
    return f"between {' and '.join(map(spell_cell, sorted(side)))}"


class _Ground:
    """A scene's map, in a shape that is easy to change. A hazard keeps its fields as they were written."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._written = scene, scene.document["map"] or {}
        form = validated(Map, self._written)
        self.cells = {"walls": set(form.walls), "cover": set(form.cover), "difficult": set(form.difficult)}
        self.thin_walls = set(map(frozenset, form.thin_walls))
        self.doors = list(scene.grid.terrain.doors)
        self.hazards: list[dict[str, Any]] = [
            overlaid(entry if isinstance(entry, dict) else {}, {"at": list(hazard.at), "hidden": hazard.hidden})
            for entry, hazard in zip(look_up(self._written, "hazards") or (), form.hazards, strict=True)
        ]

    def change(self, edit: str, cells: list[Cell], sides: list[Side], fields: dict[str, Any]) -> None:
        match edit:
            case "open" | "close":
                self._swing(sides, open_=edit == "open")
            case "reveal" | "hide":
                self._conceal(cells, hidden=edit == "hide")
            case "door":
                self._clear_sides(sides)
                self.doors.append(Door(tuple(sides), open=False))
            case "hazard":
                self._clear_hazards(cells)
                self.cells["walls"].difference_update(cells)
                self.hazards.append(overlaid(fields, {"at": cells}))
            case "cover" | "difficult":
                self.cells["walls"].difference_update(cells)
                self.cells[edit].update(cells)
            case _:
                self._clear_sides(sides)
                self._clear_hazards(cells)
                for layer in self.cells.values():
                    layer.difference_update(cells)
                if edit == "wall":
                    self.cells["walls"].update(cells)
                    self.thin_walls.update(sides)

    def _swing(self, sides: Collection[Side], *, open_: bool) -> None:
        if blank := [side for side in sides if not any(side in door.sides for door in self.doors)]:
            raise BadInput(f"there is no door {_between(blank[0])}")
        self.doors = [door if set(door.sides).isdisjoint(sides) else door._replace(open=open_) for door in self.doors]

    def _conceal(self, cells: Collection[Cell], *, hidden: bool) -> None:
        if blank := [cell for cell in cells if not any(cell in hazard["at"] for hazard in self.hazards)]:
            raise BadInput(f"there is no hazard at {spell_cell(blank[0])}")
        for hazard in self.hazards:
            if not set(hazard["at"]).isdisjoint(cells):
                hazard["hidden"] = hidden

    def _clear_sides(self, sides: Collection[Side]) -> None:
        self.thin_walls.difference_update(sides)
        doors = (door._replace(sides=tuple(one for one in door.sides if one not in sides)) for door in self.doors)
        self.doors = [door for door in doors if door.sides]

    def _clear_hazards(self, cells: Collection[Cell]) -> None:
        hazards = (hazard | {"at": [at for at in hazard["at"] if at not in cells]} for hazard in self.hazards)
        self.hazards = [hazard for hazard in hazards if hazard["at"]]

    def staged(self) -> Scene:
        def cells(some: Iterable[Cell]) -> list[list[int]]:
            return list(map(list, sorted(some)))

        features = {
            **{name: cells(layer) for name, layer in self.cells.items()},
            "thin_walls": sorted(map(cells, self.thin_walls)),
            "doors": [{"between": list(map(cells, door.sides)), "open": door.open} for door in self.doors],
            "hazards": [hazard | {"at": cells(hazard["at"])} for hazard in self.hazards],
        }
        table = {key: value for key, value in overlaid(self._written, features).items() if value}
        return restaged(self._scene, {**self._scene.document, "map": table})
