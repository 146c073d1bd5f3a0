"""What stays the same all through a fight: the rules, the map and the sheets."""

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tussle.core.fields import Options
from tussle.core.grid import Terrain
from tussle.core.profiles import Profile
from tussle.core.ruleset import Ruleset
from tussle.core.sheet import Sheet
from tussle.core.state import Body, Item, Roster, State, unused_id


class Scene:
    def __init__(
        self, ruleset: Ruleset, options: Options, terrain: Terrain, sheets: Sequence[Sheet], title: str = ""
    ) -> None:
        self.ruleset = ruleset
        self.options = options
        self.grid = ruleset.grid(terrain, options)
        self.sheets = tuple(sheets)
        self.title = title
        self.document: dict[str, Any] = {}
        """An encounter that gives this scene again, and needs no other file."""
        self.seats = {sheet.id: seat for seat, sheet in enumerate(sheets)}
        self.names = [name for sheet in sheets for name in sheet.names]
        # Where nobody has a position, all share one cell and never leave it, so all are in reach.
        self.mapped = any(sheet.at for sheet in sheets)
        self.profiles = [Profile(ruleset, options, sheet) for sheet in sheets]
        ruleset.effects.check_scene(self)

    @cached_property
    def as_known(self) -> "Scene":
        """Without the hidden hazards, for whatever is tried out on a player's behalf."""
        if not self.grid.terrain.hidden:
            return self
        known = copy.copy(self)
        known.grid = self.ruleset.grid(self.grid.terrain._replace(hidden={}), self.options)
        return known

    def before_the_fight(self) -> State:
        """The sheets as a state, with no conditions yet and nobody's turn begun."""
        return State(
            turn="",
            order=tuple(sheet.id for sheet in self.sheets if not sheet.hidden),
            roster=Roster(hidden=tuple(sheet.id for sheet in self.sheets if sheet.hidden)),
            bodies=tuple(map(self._body, self.profiles)),
            hp=tuple(sheet.hp if sheet.hp_now is None else sheet.hp_now for sheet in self.sheets),
            nonlethal=tuple(sheet.nonlethal for sheet in self.sheets),
        )

    def _body(self, profile: Profile) -> Body:
        counters = tuple(counter.initial(profile.under(())) for counter in self.ruleset.creature.counters.values())
        return Body(profile.sheet.at or (0, 0), _items(profile.sheet), (), counters)


def _items(sheet: Sheet) -> tuple[Item, ...]:
    items: dict[str, Item] = {}
    for item in sheet.items:
        name = unused_id(item.id, items)
        items[name] = Item.new(name, item, sheet.id)
    return tuple(items.values())
