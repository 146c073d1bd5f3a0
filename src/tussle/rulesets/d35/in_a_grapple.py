"""What else can be done in a grapple: dealing damage, moving it, and getting at a weapon."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from tussle.core import items
from tussle.core.actions import HELD, Action, Foiled, action
from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell, Space
from tussle.core.hazards import move_along
from tussle.core.modifiers import Modifier, total
from tussle.core.movement import blocked
from tussle.core.state import Item
from tussle.core.walking import TO
from tussle.errors import Evident, Refused
from tussle.rulesets.common import gear
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.common.requirements import has_a_free_hand, on_a_map
from tussle.rulesets.d20.attacks import COUNTER, aid, make_attack
from tussle.rulesets.d20.conditions import IMMOBILIZED, PRONE
from tussle.rulesets.d20.hooks import has_grappled
from tussle.rulesets.d20.provoking import walk_past_enemies
from tussle.rulesets.d20.srd.after_a_hit import grabbing_weapon
from tussle.rulesets.d20.srd.attack_cost import ATTACK
from tussle.rulesets.d20.srd.bodies import open_to
from tussle.rulesets.d20.srd.damage import deal_damage
from tussle.rulesets.d20.srd.moving import provoking
from tussle.rulesets.d20.srd.swallowing import can_swallow, swallow_whole
from tussle.rulesets.d20.weapons import Weapon, fists, weapons
from tussle.rulesets.d35.contests import outwrestles, settled
from tussle.rulesets.d35.creature import D35Creature
from tussle.rulesets.d35.grappling import HOLD_ON, OPPONENT, grappling_it, not_grappling, not_pinning, resisting
from tussle.rulesets.d35.holds import PINNED
from tussle.spelling import counted

NONLETHAL = Choice(
    "nonlethal", Kind.FLAG, "Deal nonlethal damage?", default="true, except for a monk", asked=False, listed=True
)
THEIR_WEAPON = Choice("item", Kind.ITEM, "Which of its weapons?", default="the first light one that it holds")


@action(
    cost=ATTACK,
    aim=OPPONENT,
    requires=[grappling_it, open_to("grapple")],
    choices=[NONLETHAL],
    rolls="your check, the target's, the damage",
)
def damage(actor: D35Creature, target: D35Creature) -> None:
    """Win opposed grapple checks to deal your unarmed damage. It is nonlethal, unless you take −4 on the check.
    A monster deals the lethal damage of the weapon that grabbed."""
    grabbed_with = grabbing_weapon(actor, target)
    monk = actor.sheet.monk or bool(grabbed_with)
    nonlethal = actor.wishes(NONLETHAL, by_default=not monk)
    penalty = 0 if nonlethal or monk else actor.options.lethal_grapple_penalty
    if settled(actor, outwrestles(actor, [target], [Modifier("lethal", -penalty, "lethal_grapple_penalty")])):
        has_grappled(actor, target, "damage")
        deal_damage(actor, target, grabbed_with or fists(actor), nonlethal=nonlethal)


@action(cost=ATTACK, aim=HELD, requires=[can_swallow, open_to("grapple")], rolls="your check, the target's, the damage")
def swallow(monster: D35Creature, target: D35Creature) -> None:
    """Win opposed grapple checks to swallow the target whole. It takes the damage of your bite."""
    if settled(monster, outwrestles(monster, [target])):
        has_grappled(monster, target, "swallow")
        swallow_whole(monster, target)


def _light_weapons(owner: D35Creature) -> list[Weapon]:
    return [one for one in weapons(owner) if one.in_hand and one.light and not one.ranged]


def holds_a_light_weapon(actor: D35Creature, target: D35Creature) -> str | None:
    """The target holds a light melee weapon."""
    return None if _light_weapons(target) else Evident(f"{target} holds no light weapon")


@action(
    cost=ATTACK,
    aim=OPPONENT,
    requires=[grappling_it, holds_a_light_weapon],
    choices=[THEIR_WEAPON],
    rolls="your check, the target's, the attack, the damage",
)
def use_weapon(actor: D35Creature, target: D35Creature) -> None:
    """Win opposed grapple checks to attack the target with its own light weapon, at −4. It keeps the weapon."""
    weapon = actor.choose(THEIR_WEAPON, _light_weapons(target))
    if outwrestles(actor, [target]):
        make_attack(actor, target, weapon._replace(attack_total=None, damage_total=None))  # those are its owner's
    else:
        settled(actor, False)


@action(
    cost=MOVE,
    subject=gear.WHICH,
    requires=[has_a_free_hand, not_pinning],
    rolls="in a grapple, your check and your opponent's",
    takes_from=gear.draw.takes_from,
)
def draw(actor: D35Creature) -> None:
    """Take something that you carry in hand, or put your free hand to something that needs two. In a grapple it
    must be a light weapon, and you must win opposed grapple checks against your weakest opponent."""
    if not actor.grappling:
        gear.draw.rule(actor)
        return

    def objection(item: Item) -> str | None:
        handy = item.sheet.light and item.sheet.damage
        return gear.cannot_be_drawn(actor, item) or (None if handy else f"the {item.id} is not a light weapon")

    item = actor.choose(gear.WHICH, actor.items, objection)
    if settled(actor, outwrestles(actor, [min(actor.grappling, key=lambda one: total(one.grapple_bonus()))])):
        items.take(actor, item, actor)


def can_haul(actor: D35Creature) -> str | None:
    """You are in a grapple and standing, and nobody in it is immobilized."""
    if not actor.grappling:
        return f"{actor} is not in a grapple"
    if stuck := [one for one in actor.tangle if one.has(IMMOBILIZED)]:
        return f"{stuck[0]} is immobilized"
    return f"{actor} is prone and must stand first" if actor.has(PRONE) else None


@action(
    cost=STANDARD,
    aim=None,
    requires=[on_a_map, can_haul],
    choices=[TO, HOLD_ON, COUNTER],
    rolls="your check, then each other's until one wins; any attacks of opportunity",
)
def move_grapple(actor: D35Creature) -> None:
    """Beat the grapple check of everybody else in the grapple, and take them all up to half your speed in a
    straight line. You have +4 if there is only one other, and it is pinned. Your movement provokes."""
    grid, start, (_, *others), budget = actor.grid, actor.at, actor.tangle, actor.pace // 2
    if not budget:
        raise Refused(f"{actor} is too slow to move the grapple")
    to = actor.choose(TO, grid.around(Space(start), budget), lambda at: _no_way(actor, at, budget))
    alone_and_pinned = len(others) == 1 and others[0].has(PINNED)
    bonus = Modifier("pinned", actor.options.move_pinned_bonus * alone_and_pinned, "move_pinned_bonus")
    if settled(actor, outwrestles(actor, resisting(actor, others), [bonus])):
        actor.walked = 1
        path = list(grid.line(start, to))
        with suppress(Foiled):  # wherever it is stopped, the others have come as far
            walk_past_enemies(actor, path, "moves the grapple")
        walked = path[: path.index(actor.at) + 1] if actor.at in path else []
        for other in others:
            move_along(other, [_shifted(other.at, start, at) for at in walked], "is hauled")


def _shifted(cell: Cell, start: Cell, end: Cell) -> Cell:
    return cell[0] + end[0] - start[0], cell[1] + end[1] - start[1]


def _no_way(actor: D35Creature, to: Cell, budget: int) -> str | None:
    line, tangle = list(islice(actor.grid.line(actor.at, to), budget + 1)), actor.tangle
    if not line or actor.grid.path_cost(actor.at, line, actor.span) > budget:
        return f"{actor} can move the grapple at least 1 and at most {counted(budget, 'square')}"
    for one in tangle:
        for step in pairwise(_shifted(one.at, actor.at, at) for at in (actor.at, *line)):
            if reason := blocked(one, *step, ignoring=tangle):
                return reason
    return None


def _outside_a_grapple(plain: Action) -> Action:
    return replace(plain, requires=[not_grappling, *plain.requires])


BARRED = [_outside_a_grapple(one) for one in (aid, provoking(gear.stow), provoking(gear.pick_up))]
"""Shared actions that are not among the few that a grapple allows."""
