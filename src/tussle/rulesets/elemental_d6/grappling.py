"""The grapple: its purchases, and the actions that keep a pin or break a hold without a maneuver."""

from itertools import pairwise

from tussle.core.actions import HELD, HOLDER, action
from tussle.core.grid import Space
from tussle.core.hazards import caught_after
from tussle.core.movement import along, blocked, rooted
from tussle.dice import Dice
from tussle.rulesets.common.economy import FREE, MOVE
from tussle.rulesets.common.requirements import has_a_free_hand, held_by, holding
from tussle.rulesets.elemental_d6.character import Character
from tussle.rulesets.elemental_d6.conditions import GRAPPLE, PIN, PINNED
from tussle.rulesets.elemental_d6.purchases import Maneuver, purchase
from tussle.rulesets.elemental_d6.reposition import FARTHEST_OFFERED, choose_line, movable
from tussle.spelling import counted


def hands_on(maneuver: Maneuver) -> str | None:
    """You are adjacent to the target, and have an arm free."""
    attacker, target = maneuver.attacker, maneuver.target
    return f"{target} is not adjacent" if attacker.distance_to(target) > 1 else has_a_free_hand(attacker)


def not_yet_held(maneuver: Maneuver) -> str | None:
    """You do not hold the target already."""
    attacker, target = maneuver.attacker, maneuver.target
    return f"{attacker} already holds {target}" if target in attacker.holding else None


def _needs_upkeep(holder: Character, target: Character) -> bool:
    hold = holder.hold_on(target, GRAPPLE)
    return bool(hold and hold.age and not hold.kept)


def lose_unkept_holds(holder: Character) -> None:
    """After the maneuver of its turn. A readied one comes outside that, so no upkeep rests on it."""
    if holder.table.state.turn == holder.id or holder.has_declared:
        for held in holder.holding:
            if _needs_upkeep(holder, held):
                holder.let_go(held, GRAPPLE, "it was not maintained")


def upkeep_due(maneuver: Maneuver) -> str | None:
    """You have held the target since an earlier round, and have not kept the hold in this one."""
    attacker, target = maneuver.attacker, maneuver.target
    due = _needs_upkeep(attacker, target)
    return holding(attacker, target) or (None if due else "the hold needs no upkeep now")


def hold_is_kept(maneuver: Maneuver) -> str | None:
    """You hold the target, and have grabbed it or kept the hold in this round."""
    attacker, target = maneuver.attacker, maneuver.target
    return holding(attacker, target) or (
        "the hold must be maintained first" if _needs_upkeep(attacker, target) else None
    )


def can_be_pinned(maneuver: Maneuver) -> str | None:
    """You have held the target since an earlier round, and have not pinned it yet."""
    attacker, target = maneuver.attacker, maneuver.target
    if attacker.hold_on(target, PIN):
        return f"{target} is already pinned"
    hold = attacker.hold_on(target, GRAPPLE)
    return None if hold and hold.age else "a pin must wait for the round after the grab"


def free_to_walk(maneuver: Maneuver) -> str | None:
    """You are free to move."""
    return rooted(maneuver.attacker)


def held_by_the_target(maneuver: Maneuver) -> str | None:
    """The target holds you."""
    return held_by(maneuver.attacker, maneuver.target)


@purchase(cost="grab_cost", requires=[not_yet_held, hands_on])
def grab(maneuver: Maneuver) -> None:
    """The target is grappled. Any attack will do, a ranged one too."""
    maneuver.attacker.take_hold(maneuver.target, GRAPPLE)


@purchase(cost="maintain_cost", requires=[upkeep_due])
def maintain(maneuver: Maneuver) -> None:
    """Keep the grapple for this round. A maneuver that does not buy this ends it."""
    maneuver.attacker.keep_hold(maneuver.target, GRAPPLE)


@purchase(each="move_cost", most=lambda _: FARTHEST_OFFERED, requires=[hold_is_kept, movable, free_to_walk])
def move(maneuver: Maneuver, hexes: int) -> None:
    """Move the target, and go with it, until a wall or a creature stops either of you."""
    holder, target, grid = maneuver.attacker, maneuver.target, maneuver.attacker.grid
    holder_at, mine, theirs = holder.at, [], []
    for start, to in pairwise([target.at, *along(target, choose_line(maneuver, hexes), ignoring=[holder])]):
        holder_to = grid.step(holder_at, grid.heading(Space(start), Space(to)))
        if blocked(holder, holder_at, holder_to, ignoring=[target]):
            break
        mine.append(holder_at := holder_to)
        theirs.append(to)
        if caught_after(holder, mine) or caught_after(target, theirs):
            break
    if walked := len(mine):
        holder.relocate(mine, f"takes {target} {counted(walked, 'hex')}", along_with=target)
        target.relocate(theirs, "is taken", along_with=holder)


@purchase(cost="pin_cost", requires=[hold_is_kept, can_be_pinned])
def pin(maneuver: Maneuver) -> None:
    """The target is pinned. In later rounds, `hold-pin` keeps it so."""
    maneuver.attacker.take_hold(maneuver.target, PIN)


@purchase(cost="escape_cost", requires=[held_by_the_target])
def escape(maneuver: Maneuver) -> None:
    """Break the target's hold on you, and its pin with it."""
    maneuver.target.let_go(maneuver.attacker, GRAPPLE)


def pin_is_due(holder: Character, target: Character) -> str | None:
    """You pinned the target in an earlier round, and have not kept the pin in this one."""
    if not (hold := holder.hold_on(target, PIN)):
        return f"{holder} has not pinned {target}"
    return None if hold.age and not hold.kept else "the pin needs no upkeep now"


@action(cost=MOVE, aim=HELD, requires=[pin_is_due])
def hold_pin(holder: Character, target: Character) -> None:
    """Keep a pin for this round, and the grapple with it. There is no roll."""
    holder.keep_hold(target, PIN)
    if not holder.options.pin_needs_check:
        holder.keep_hold(target, GRAPPLE)


@action(cost=MOVE, aim=HOLDER, requires=[held_by], despite=[PINNED], rolls="your Strength, the holder's")
def break_free(captive: Character, holder: Character) -> None:
    """Escape a grapple or a pin by an opposed Strength check, in which each 5 or 6 counts. You win a tie."""
    face, table = captive.options.ability_face, captive.table
    efforts = [one.score("Strength", Dice.of(one.sheet.strength, 6), face) for one in (captive, holder)]
    freed = table.contest(*efforts).reaches(0)
    table.decide(captive.id, freed)
    if freed:
        holder.let_go(captive, GRAPPLE)
    else:
        table.note("The hold stays.")


@action(cost=FREE, aim=HELD, requires=[holding])
def release(holder: Character, target: Character) -> None:
    """Let go of a creature that you hold."""
    holder.let_go(target, GRAPPLE)
