"""`rearm`: the ways in which a creature that has lost its weapon gets one into its hand again."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from tussle.core import items
from tussle.core.actions import Action, Command, Source
from tussle.core.creature import Creature
from tussle.core.grid import Space, spell_cell
from tussle.core.hazards import caught_after
from tussle.core.movement import routes
from tussle.core.ruleset import Ruleset
from tussle.core.state import Item
from tussle.core.walking import TO

_MOVES = 2  # how far it goes for a weapon; one that lies farther off is given up


class Way(NamedTuple):
    action: Action
    command: Callable[[Creature], Command | None]


def ways_to_rearm(ruleset: Ruleset) -> list[Way]:
    """Best first: a weapon at its feet, one that it carries, and one that it must walk to."""
    picking_up, drawing = (
        [Way(one, partial(_take_up, one)) for one in ruleset.actions if one.takes_from is source]
        for source in (Source.GROUND, Source.CARRIED)
    )
    walking = [Way(walk, partial(_walk_to_one, walk))] if picking_up and (walk := ruleset.walk) else []
    return [*picking_up, *drawing, *walking]


def is_disarmed(creature: Creature) -> bool:
    """Its sheet has a weapon in its hand, and now it holds none."""
    if any(item.hands and creature.fights_with(item) for item in creature.items):
        return False
    return any(one.hands and creature.fights_with(Item.new(one.id, one, creature.id)) for one in creature.sheet.items)


def _weapons(actor: Creature, among: Iterable[Item]) -> list[Item]:
    """Those that it has the hands for, its own first."""
    usable = (item for item in among if actor.fights_with(item) and item.grip <= actor.free_hands)
    return sorted(usable, key=lambda item: item.owner != actor.id)


def _take_up(action: Action, actor: Creature) -> Command | None:
    assert action.subject
    carried = (item for item in actor.items if item.carried != "worn")
    weapons = _weapons(actor, items.lying_near(actor) if action.takes_from is Source.GROUND else carried)
    return Command(actor.id, action, answers={action.subject.name: weapons[0].id}) if weapons else None


def _walk_to_one(walk: Action, actor: Creature) -> Command | None:
    places = dict(actor.table.state.ground)
    weapons = _weapons(actor, places)
    if not weapons or not actor.can_still_move or _weapons(actor, items.lying_near(actor)):
        return None
    now, later = (routes(actor, moves * actor.longest_move, taking=actor.companions) for moves in (1, _MOVES))
    for weapon in weapons:
        for at in later.costs:  # nearest first
            if not items.can_reach(actor, Space(at, actor.span), places[weapon]):
                continue
            path = later.path(at)
            if caught_after(actor, path, foreseen=True) is None and (
                stops := [cell for cell in path if cell in now.costs]
            ):
                return Command(actor.id, walk, answers={TO.name: spell_cell(stops[-1])})
    return None
