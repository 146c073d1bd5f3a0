"""What matters now: which offers come first, what a hold asks of each end, and which sides are beaten."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Protocol, TypeVar

from tussle.core.actions import HELD, HOLDER, Action, Role
from tussle.core.choices import Kind
from tussle.core.creature import Creature
from tussle.core.forking import ForkingTable
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.fight.naming import names_of
from tussle.fight.views import View


class _Offered(Protocol):
    """A line of the menu, in Python or over HTTP."""

    @property
    def action(self) -> str: ...
    @property
    def target(self) -> str | None: ...
    @property
    def legal(self) -> bool: ...


Offer = TypeVar("Offer", bound=_Offered)


class Part(StrEnum):
    """The parts of a menu, in order."""

    PRESSING = "pressing"  # what a hold or a condition calls for
    AIMED = "aimed"
    MOVING = "moving"
    OTHER = "other"
    BARRED = "barred"


_PART_BY_ROLE = {
    Role.UPKEEP: Part.PRESSING,
    Role.RECOVERY: Part.PRESSING,
    Role.STRIKE: Part.AIMED,
    Role.POWER: Part.AIMED,
    Role.MANEUVER: Part.AIMED,
    Role.MOVEMENT: Part.MOVING,
    Role.HOUSEKEEPING: Part.OTHER,
    Role.TIMING: Part.OTHER,
}


def arranged(scene: Scene, state: State, offers: Sequence[Offer]) -> dict[Part, list[Offer]]:
    """The offers by part, the most pressing first. Otherwise they keep the game's own order."""
    actions, kinds, roles = scene.ruleset.action, scene.ruleset.hold_kind, list(_PART_BY_ROLE)
    unheld = ForkingTable(scene, state._replace(holds=())).creatures[state.turn]
    partners, friends = partners_of(state), [one.id for one in (unheld, *unheld.allies)]
    own = [hold for hold in state.holds if hold.holder == state.turn]
    only_holds = bool(own) and all(hold.target != state.turn for hold in state.holds)

    def keeps_a_hold(offer: Offer) -> bool:
        upkeeps = (kinds[hold.kind].upkeep for hold in own if offer.target in (None, hold.target))
        return any(offer.action == upkeep or _buys(actions[offer.action], upkeep) for upkeep in upkeeps)

    def part_of(offer: Offer) -> Part:
        if not offer.legal:
            return Part.BARRED
        action = actions[offer.action]
        if keeps_a_hold(offer) or (partners and _needs_a_hold(action, unheld, offer.target, partners)):
            return Part.PRESSING
        if action.role is Role.POWER and offer.target in friends:
            return Part.OTHER
        return _PART_BY_ROLE[action.role]

    def rank(offer: Offer) -> tuple[bool, bool, int]:
        role = actions[offer.action].role
        lets_go = role is Role.UPKEEP or (role is Role.RECOVERY and only_holds)
        return not keeps_a_hold(offer), lets_go, roles.index(role)

    parts: dict[Part, list[Offer]] = {part: [] for part in Part}
    for offer in sorted(offers, key=rank):
        parts[part_of(offer)].append(offer)
    return parts


def partners_of(state: State) -> list[str]:
    """Those who hold the active creature, or whom it holds."""
    pairs = [(hold.holder, hold.target) for hold in state.holds]
    return list(dict.fromkeys(one for pair in pairs if state.turn in pair for one in pair if one != state.turn))


def _buys(action: Action, upkeep: str) -> bool:
    """In some games upkeep is no action, but one of the things that an action's result is spent on."""
    return any(choice.kind is Kind.LIST and upkeep in choice.words for choice in action.choices.values())


def _needs_a_hold(action: Action, unheld: Creature, target: str | None, partners: Sequence[str]) -> bool:
    if action.aim in (HELD, HOLDER):
        return True
    if target and target in partners:
        return bool(action.obstacle(unheld, unheld.find(target)))
    return not action.aim and bool(action.obstacle(unheld))


def what_now(scene: Scene, state: State) -> Iterator[str]:
    """A sentence or two on each hold that the active creature is at either end of."""
    names, creatures = names_of(scene, state.roster.hidden), ForkingTable(scene, state).creatures
    for hold in state.holds:
        kind, holder, target = scene.ruleset.hold_kind[hold.kind], names[hold.holder], names[hold.target]
        name, upkeep = kind.name.replace("-", " "), kind.upkeep.replace("-", " ").capitalize()
        if hold.holder == state.turn:
            if not upkeep:
                term = "It takes no action of its own to keep."
            elif creatures[hold.holder].means_to_keep(creatures[hold.target], kind):
                term = f"{upkeep} is declared."
            elif hold.age and not hold.kept:
                term = f"{upkeep} in this turn, or it ends."
            else:
                term = f"It lasts through this turn; the next needs {upkeep}."
            yield f"{holder} holds {target} ({name}). {term}"
        elif hold.target == state.turn:
            term = f"It ends if {holder} does not {upkeep}." if upkeep else ""
            yield f"{target} is held by {holder} ({name}). {term}".strip()


def beaten_sides(setup: View, state: View) -> list[str]:
    """Those of which everybody in the order is out of the fight."""
    standing: dict[str, bool] = {}
    for who in state["order"]:
        is_out = any(setup["conditions"][name]["defeats"] for name in state["combatants"][who]["conditions"])
        side = setup["combatants"][who]["side"]
        standing[side] = standing.get(side, False) or not is_out
    return [side for side, stands in standing.items() if not stands]
