"""Maneuvers that throw the whole body at the target: Bull Rush and Overrun."""

from tussle.core.actions import Foiled, action
from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell, spell_cell
from tussle.core.hazards import caught_after
from tussle.core.movement import along, blocked, routes
from tussle.errors import Refused
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.common.walking import run_up
from tussle.rulesets.d20.attacks import COUNTER, make_attack
from tussle.rulesets.d20.checks import Check
from tussle.rulesets.d20.conditions import PRONE
from tussle.rulesets.d20.moving import CHARGE, charge, charge_bonus
from tussle.rulesets.d20.provoking import walk_past_enemies
from tussle.rulesets.d20.pushing import AVOID, DISTANCE, Push, far_side, steps_aside, straight
from tussle.rulesets.d20.requirements import at_most_one_size_larger, on_its_feet
from tussle.rulesets.d20.srd.attacking import adjacent, pay_for_a_charge
from tussle.rulesets.d20.srd.moving import has_not_stepped
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.d35.contests import (
    RETALIATE,
    can_fall,
    give_an_opening,
    retaliates,
    settled,
    shoves,
    stability,
    topples,
)
from tussle.rulesets.d35.creature import D35Creature
from tussle.rulesets.d35.holds import part
from tussle.rulesets.d35.sheet import IMPROVED_BULL_RUSH, IMPROVED_OVERRUN
from tussle.spelling import counted

FOLLOW = Choice("follow", Kind.FLAG, "Move with the target, to push it further?", default="false")
ONWARD = Choice("to", Kind.CELL, "Go on to where?", default="the first space past the target", asked=False)


@action(
    cost="a standard action; with `charge=true`, a full-round action",
    requires=[at_most_one_size_larger, on_its_feet],
    choices=[CHARGE, FOLLOW, DISTANCE, COUNTER],
    rolls="attacks of opportunity, the target's first and a bystander's after its d100; your check, the target's",
)
def bull_rush(attacker: D35Creature, target: D35Creature) -> None:
    """Drive into an adjacent target, or one that you charge. This provokes from all who threaten you. Make opposed
    Strength checks, with 4 for each size and 4 for its stability. Win, and you push it back a square and take its
    place; if you follow, one more for each 5 of margin, within your speed. Being moved provokes, and so does
    following. A bystander's attack on either of you has a 25% chance of going to the other."""
    run = _come_up_to(attacker, target)
    give_an_opening(attacker, target, IMPROVED_BULL_RUSH)
    bystanders = [enemy for enemy in attacker.enemies if enemy is not target]
    _swing_at(attacker, target, bystanders)
    _stay_upright(attacker)
    result = shoves(attacker, target, [charge_bonus(attacker, run), attacker.feat_bonus(IMPROVED_BULL_RUSH)])
    attacker.walked = 1
    if settled(attacker, result.succeeded) and attacker.table.scene.mapped:
        movement = attacker.longest_charge - run if run else attacker.speed
        _drive(attacker, target, _how_far(attacker, target, result, movement), bystanders)


def _come_up_to(attacker: D35Creature, target: D35Creature) -> int:
    """Pay, and charge if that is wanted. Returns the squares run."""
    if attacker.wishes(CHARGE):
        pay_for_a_charge(attacker)
        return charge(attacker, target, 1)
    STANDARD.pay(attacker)
    into = attacker.grid.step(attacker.at, attacker.grid.heading(attacker.space, target.space))
    if reason := adjacent(attacker, target) or blocked(attacker, attacker.at, into, ignoring=target.tangle):
        raise Refused(reason)
    return 0


def _stay_upright(attacker: D35Creature) -> None:
    if reason := attacker.out_of_action or on_its_feet(attacker, attacker):
        raise Foiled(reason)


def _how_far(attacker: D35Creature, target: D35Creature, result: Check, movement: int) -> int:
    heading = attacker.grid.heading(attacker.space, target.space)
    room = len(along(attacker, straight(attacker, heading, movement), movement, ignoring=[target]))
    step = attacker.options.margin_step
    if room < 2 or not attacker.wishes(FOLLOW):
        return 1
    most = result.roll.read(lambda margin: min(1 + margin.total // step, room))
    return attacker.choose(DISTANCE, range(most, 0, -1))


def _drive(attacker: D35Creature, target: D35Creature, squares: int, against_attacker: list[D35Creature]) -> None:
    """Push a square at a time, since each one that either of them leaves may be threatened."""
    against_target = [enemy for enemy in target.enemies if enemy is not attacker]
    heading = attacker.grid.heading(attacker.space, target.space)
    for gone in range(caught_after(target, straight(target, heading, squares)) or squares):
        if not along(target, straight(target, heading, 1), ignoring=attacker.tangle + target.tangle):
            attacker.table.note(f"There is no room to push {target} further.")
            return
        _swing_at(target, attacker, against_target)
        if gone:
            _swing_at(attacker, target, against_attacker)
        if attacker.out_of_action:
            return
        Push(attacker, target).go(1)
        for other in target.grappling:
            part(target, other, f"{target} is pushed away")
        if not (path := along(attacker, straight(attacker, heading, 1))):
            return
        attacker.move_to(path[0], "presses on")


def _swing_at(meant: D35Creature, other: D35Creature, bystanders: list[D35Creature]) -> None:
    """Attacks of opportunity that may go astray, and so are plain attacks. Who has had its chance leaves the list."""
    for enemy in [one for one in bystanders if one.opportunities]:
        if not (options := [one for one in enemy.opportunity_options(meant) if isinstance(one, Weapon)]):
            continue
        bystanders.remove(enemy)
        if weapon := enemy.choose(COUNTER, [*options, None]):
            enemy.table.note(f"{enemy} makes an attack of opportunity on {meant}.")
            enemy.opportunities -= 1
            if astray := enemy.percent("for going astray", enemy.options.stray_chance):
                enemy.table.note(f"It goes to {other} instead.")
            make_attack(enemy, other if astray else meant, weapon)


@action(
    cost="a move action, and a standard one unless the target steps aside",
    requires=[at_most_one_size_larger, on_its_feet],
    choices=[ONWARD, AVOID, RETALIATE, COUNTER],
    rolls="any attacks of opportunity, your check, the target's; after a failure, the target's and yours",
)
def overrun(attacker: D35Creature, target: D35Creature) -> None:
    """Move straight at the target and through it, to an open space beyond that is within your speed. This
    provokes. Unless it steps aside, pit your Strength against its Strength or Dexterity, with 4 for each size and
    4 for its stability. Win, and it falls prone and you may move on. Lose, and you stop in front of it, and it
    may try to knock you down."""
    approach, beyond, left = _plan_overrun(attacker, target)
    attacker.table.rehearse(lambda: _way_on(attacker, beyond, left))  # refuse a bad `to=` before anybody is asked
    attacker.walked = 1
    if approach:
        walk_past_enemies(attacker, approach, f"runs at {target}")
    give_an_opening(attacker, target, IMPROVED_OVERRUN)
    _stay_upright(attacker)
    if not attacker.has_feat(IMPROVED_OVERRUN) and steps_aside(target):
        settled(attacker, True)
    else:
        STANDARD.pay(attacker)
        if not settled(
            attacker, topples(attacker, target, [attacker.feat_bonus(IMPROVED_OVERRUN)], [stability(target)])
        ):
            if retaliates(target, unless=can_fall(target, attacker)) and topples(target, attacker):
                attacker.gain(PRONE)
            return
        target.gain(PRONE)
    walk_past_enemies(attacker, [beyond], f"runs past {target}", sparing=[target])
    if attacker.at == beyond and (path := _way_on(attacker, beyond, left)):
        walk_past_enemies(attacker, path, "moves on", sparing=[target])


def _plan_overrun(attacker: D35Creature, target: D35Creature) -> tuple[list[Cell], Cell, int]:
    """Pay for the move. Returns the path up to the target, the space past it, and the movement left there."""
    if reason := has_not_stepped(attacker) or STANDARD.shortfall(attacker):
        raise Refused(reason)
    if not attacker.move:
        raise Refused(f"an overrun is part of a move action, and {attacker} has none left")
    beyond, approach = far_side(attacker, target), run_up(attacker, target, 1)
    squares = attacker.grid.path_cost(
        attacker.at, [*approach, *attacker.grid.line([attacker.at, *approach][-1], beyond)], attacker.span
    )
    if squares > attacker.speed:
        raise Refused(f"getting past {target} takes {counted(squares, 'square')}, more than {attacker}'s speed")
    MOVE.pay(attacker)
    return approach, beyond, attacker.speed - squares


def _way_on(attacker: D35Creature, beyond: Cell, movement: int) -> list[Cell]:
    """The rest of the move, from the space past the target to where the command says."""
    if not attacker.table.stated(attacker.id, ONWARD) or not attacker.table.scene.mapped:
        return []
    attacker.move_to(beyond)  # it is there already, unless this is the rehearsal
    ways = routes(attacker, movement)
    within = [beyond, *ways.costs]
    return ways.path(
        attacker.choose(
            ONWARD, within, lambda at: None if at in within else f"the rest of the move cannot end at {spell_cell(at)}"
        )
    )
