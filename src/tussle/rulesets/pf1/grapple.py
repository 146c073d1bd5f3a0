"""The grapple: taking hold, keeping it and using it, letting go, and escaping."""

from collections.abc import Callable
from contextlib import suppress

from tussle.core.actions import HELD, Aim, Foiled, action
from tussle.core.choices import Choice, Kind
from tussle.core.events import HoldChanged
from tussle.core.grid import Cell, spell_cell
from tussle.core.modifiers import Modifier
from tussle.core.movement import routes
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.common.gear import UNARMED
from tussle.rulesets.common.requirements import held_by, in_reach, on_a_map
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.grappling import (
    NONLETHAL,
    PLACE,
    PULL_TO,
    REVERSE,
    grapple_check,
    grip,
    landings,
    not_yet_held,
    set_down,
    try_escape,
    try_to_seize,
    upkeep_due,
    ways_out,
)
from tussle.rulesets.d20.cmb.ropes import has_rope, not_yet_bound, ropes
from tussle.rulesets.d20.conditions import HELPLESS, IMMOBILIZED, PRONE
from tussle.rulesets.d20.provoking import walk_past_enemies
from tussle.rulesets.d20.srd.damage import roll_damage
from tussle.rulesets.d20.srd.moving import has_not_stepped
from tussle.rulesets.d20.weapons import Weapon, not_melee, not_ready, weapons
from tussle.rulesets.pf1.conditions import BOUND, BY_A_LIMB, GRAPPLE, PIN, PINNED
from tussle.rulesets.pf1.creature import MAINTAIN, Pf1Creature
from tussle.rulesets.pf1.monsters import constrict, limb_penalty
from tussle.rulesets.pf1.requirements import open_to
from tussle.rulesets.pf1.ropes import bind, slip_bonds
from tussle.rulesets.pf1.sheet import Maneuver

Deed = Callable[[], object]
"""What a holder has settled on, to be done if its check succeeds."""

WAY_OUT, RESIST = ways_out("escape-artist")

THEN = Choice(
    "then",
    Kind.WORD,
    "Keep the hold, and do what?",
    default="hold, which does no more",
    words=("hold", "damage", "move", "pin", "tie-up"),
    listed=True,
)
MEANS = Choice(
    "with",
    Kind.ITEM,
    "With which weapon, or which rope?",
    default="the weapon that grabbed, else the first that will do",
    words=(UNARMED,),
    asked=False,
)
HEADING = Choice("to", Kind.CELL, "Move where?", default="as far as you can from where the target is")


@action(
    cost=STANDARD,
    requires=[open_to(Maneuver.GRAPPLE), in_reach, not_yet_held],
    choices=[PULL_TO, COUNTER],
    rolls="any attack of opportunity, the check, any constrict",
)
def grapple(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Take hold of the target, so that you are both grappled. A humanoid without two free hands has −4 on this
    and on `maintain`. A target that is not adjacent is pulled in; with no room for it, the grapple fails.
    To join an ally's grapple, or help one out of a grapple, use `aid`."""
    if try_to_seize(attacker, target, Maneuver.GRAPPLE):
        constrict(attacker, target)


def may_maintain(holder: Pf1Creature, target: Pf1Creature) -> str | None:
    """You have held the target since an earlier turn or, with Greater Grapple, hold it at all."""
    if holder.is_greater_at(Maneuver.GRAPPLE) and holder.hold_on(target, GRAPPLE):
        return None
    return upkeep_due(holder, target)


@action(
    cost="a standard action; with Greater Grapple, a move action",
    aim=HELD,
    requires=[may_maintain],
    choices=[THEN, MEANS, NONLETHAL, HEADING, PLACE, RESIST, COUNTER],
    rolls="the check, a grab's damage, any constrict, then the dice of what you chose to do",
)
def maintain(holder: Pf1Creature, target: Pf1Creature) -> None:
    """Keep your hold for another round, with +5, and do one thing with it. `damage` deals that of an unarmed
    strike, or of a natural, light or one-handed weapon. `move` takes you both up to half your speed, and sets the
    target down next to you; a hazard gives it a free escape with +4. `pin` pins it, and costs you your Dexterity
    bonus. `tie-up` binds it with a rope, at −10 unless it is pinned. If you fail, or end a turn without trying,
    the hold ends."""
    twice = holder.is_greater_at(Maneuver.GRAPPLE)
    (MOVE if twice else STANDARD).pay(holder)
    then = holder.choose(THEN, THEN.words, lambda option: _cannot(holder, target, option))
    deed, hold = _PLANS[then](holder, target), grip(holder, target)
    penalties = [limb_penalty(holder, hold.detail), *([_tying_penalty(holder, target)] if then == "tie-up" else [])]
    if grapple_check(holder, target, MAINTAIN, penalties, provokes=False).succeeded:
        holder.keep_hold(target, GRAPPLE)
        grabbed_with = _grabbing_weapon(holder, target)
        if grabbed_with and hold.age and (then != "damage" or holder.options.grab_damage_stacks):
            target.hurt(roll_damage(holder, grabbed_with))
        constrict(holder, target)
        deed()
    elif hold.age and not hold.kept and (not twice or MOVE.shortfall(holder)):
        holder.let_go(target, GRAPPLE)


def _cannot(holder: Pf1Creature, target: Pf1Creature, then: str) -> str | None:
    if then == "tie-up":
        return not_yet_bound(holder, target) or has_rope(holder, target)
    if then != "move":
        return None
    if holder.has(PRONE, IMMOBILIZED) or holder.holders:
        return f"{holder} is {'prone' if holder.has(PRONE) else 'held in place'} and cannot walk"
    return on_a_map(holder) or has_not_stepped(holder)


def _grabbing_weapon(holder: Pf1Creature, target: Pf1Creature) -> Weapon | None:
    name = grip(holder, target).detail.removesuffix(BY_A_LIMB)
    return next((weapon for weapon in weapons(holder) if weapon.id == name), None)


def _tying_penalty(holder: Pf1Creature, target: Pf1Creature) -> Modifier:
    options = holder.options
    easy = target.has(PINNED, HELPLESS, IMMOBILIZED) and not options.tying_the_pinned_is_hard
    return Modifier("tie up", 0 if easy else -options.tie_up_penalty, "tie_up_penalty")


def _plan_damage(holder: Pf1Creature, target: Pf1Creature) -> Deed:
    def unusable(weapon: Weapon) -> str | None:
        too_big = f"the {weapon.id} takes two hands" if weapon.two_handed else None
        return not_ready(holder, weapon) or not_melee(weapon) or too_big

    grabbed_with = _grabbing_weapon(holder, target)
    weapon = holder.choose(MEANS, sorted(weapons(holder), key=lambda one: one != grabbed_with), unusable)
    nonlethal = holder.wishes(NONLETHAL)
    return lambda: target.hurt(roll_damage(holder, weapon), nonlethal=nonlethal)


def _plan_move(holder: Pf1Creature, target: Pf1Creature) -> Deed:
    budget = holder.pace // 2
    ways = routes(holder, budget, taking=[target])

    def cannot_go(to: Cell) -> str | None:
        if to != holder.at and to not in ways.costs:
            return f"no path to {spell_cell(to)} is within half of {holder}'s speed, which is {budget}"
        if not landings(holder, target, [holder.at, *ways.path(to)]):
            return f"there is no way for {target} to follow to {spell_cell(to)}, or no room for it there"
        return None

    places = sorted([*ways.costs, holder.at], key=lambda to: -holder.grid.crow_flight(to, target.at))
    path = ways.path(holder.choose(HEADING, places, cannot_go))

    def move() -> None:
        trail = [holder.at, *path]
        if path:
            holder.walked = 1
            with suppress(Foiled):  # stopped on the way, it sets the target down there
                walk_past_enemies(holder, path, f"takes {target} along", sparing=[target])
        if not holder.status.disabled_by and holder.at in trail:
            set_down(holder, target, trail[: trail.index(holder.at) + 1], RESIST)

    return move


def _plan_pin(holder: Pf1Creature, target: Pf1Creature) -> Deed:
    def pin() -> None:
        if old := holder.hold_on(target, PIN):
            # Won afresh, for rules that ask whether the pin dates from this turn.
            holder.table.emit(HoldChanged(old, old._replace(age=0)))
        else:
            holder.take_hold(target, PIN)

    return pin


def _plan_tie_up(holder: Pf1Creature, target: Pf1Creature) -> Deed:
    rope = holder.choose(MEANS, ropes(holder))
    return lambda: bind(holder, target, rope)


_PLANS: dict[str, Callable[[Pf1Creature, Pf1Creature], Deed]] = {
    "hold": lambda holder, target: lambda: None,
    "damage": _plan_damage,
    "move": _plan_move,
    "pin": _plan_pin,
    "tie-up": _plan_tie_up,
}


def _captors(captive: Pf1Creature) -> list[Pf1Creature]:
    """Whoever has it in a grapple; else whoever bound it, for whom anyone stands in if the ropes have no owner."""
    if grapplers := [holder for holder in captive.holders if holder.hold_on(captive, GRAPPLE)]:
        return grapplers
    binders = [effect.source for effect in captive.effects(BOUND)]
    return sorted(captive.others, key=lambda other: other.id not in binders)[:1] if binders else []


def held_or_bound(captive: Pf1Creature, captor: Pf1Creature) -> str | None:
    """The target has you in a grapple, or you are bound."""
    if captive.has(BOUND) or captor.hold_on(captive, GRAPPLE):
        return None
    return held_by(captive, captor) or f"{captor} does not hold {captive} in a grapple"


@action(
    cost=STANDARD,
    aim=Aim("HOLDER", _captors),
    requires=[held_or_bound],
    choices=[WAY_OUT, REVERSE],
    despite=[PINNED, BOUND],
    rolls="the check",
)
def escape(captive: Pf1Creature, captor: Pf1Creature) -> None:
    """Reach your holder's CMD with a maneuver check, or with Escape Artist, on which 1 and 20 are not special.
    This provokes nothing, and one success ends a pin and the grapple together. You may become the holder instead
    of breaking free. If you are bound, roll against the ropes' DC instead, where a natural 20 is only a 20."""
    if captor.hold_on(captive, GRAPPLE):
        try_escape(captive, captor, WAY_OUT)
    else:
        slip_bonds(captive, captive.choose(WAY_OUT, WAY_OUT.words))
