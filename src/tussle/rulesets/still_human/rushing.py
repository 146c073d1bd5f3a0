"""Attacks that close the distance, at the price of passive defence: Charge and Jump Attack."""

from collections.abc import Sequence

from tussle.core.actions import Foiled, action
from tussle.core.choices import Choice, Kind
from tussle.core.forcing import fits_the_way
from tussle.core.grid import Cell, Space, spell_cell
from tussle.core.modifiers import Modifier
from tussle.core.movement import no_room, open_beside
from tussle.core.walking import obstructed, run_up
from tussle.errors import Evident, Refused
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.interrupting import INTERRUPT, Reaction, follow_path, readied_reactions
from tussle.rulesets.common.requirements import on_a_map
from tussle.rulesets.still_human.attacks import ATTACK_DICE, BASE_OR_MORE
from tussle.rulesets.still_human.blows import ATTACK_KEYS, Attack, pay_for, swing
from tussle.rulesets.still_human.conditions import EXPOSED
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.moving import can_walk, let_go_on_the_way
from tussle.rulesets.still_human.restraint import free_to_attack
from tussle.rulesets.still_human.weapons import choose_weapon, not_melee
from tussle.spelling import counted

LANDING = Choice(
    "to", Kind.CELL, "Land where?", default="the nearest open square beside the target that is no hazard", asked=False
)

_COST = f"movement, and {BASE_OR_MORE}"
_CAN_RUSH = (free_to_attack, on_a_map, can_walk)


def _rush(attacker: Fighter, target: Fighter, path: list[Cell], squares: int, how: str) -> Attack:
    table = attacker.table

    def arrive_and_pay(reactions: Sequence[Reaction]) -> Attack:
        follow_path(attacker, path, how, reactions)
        let_go_on_the_way(attacker, path)
        attacker.gain(EXPOSED, attacker.next_turn_starts())
        return pay_for(choose_weapon(attacker, target, not_melee), target)

    attacker.spend_movement(squares)
    if not (reactions := readied_reactions(attacker, path)):
        return arrive_and_pay(())
    table.rehearse(lambda: arrive_and_pay(()))  # once somebody has interrupted, it is too late to refuse
    try:
        return arrive_and_pay(reactions)
    except Refused as refusal:
        raise Foiled(refusal) from None


@action(cost=_COST, requires=_CAN_RUSH, choices=[WITH, *ATTACK_KEYS, INTERRUPT], rolls=ATTACK_DICE)
def charge(attacker: Fighter, target: Fighter) -> None:
    """Run at least 3 metres in a clear, straight line to the target's side, and attack. Each metre adds 1 to
    the roll, up to 30. You are exposed until your next turn."""
    options, path = attacker.options, run_up(attacker, target, 1)
    squares = attacker.grid.path_cost(attacker.at, path, attacker.span)
    metres = attacker.grid.path_length(attacker.at, path) * options.meters_per_square
    if metres < options.shortest_charge:
        raise Refused(
            f"that charge would be {counted(metres, 'metre')}, and must be at least {options.shortest_charge}"
        )
    if reason := obstructed(attacker, path):
        raise Refused(Evident(f"{attacker} cannot charge: {reason}"))
    paid = _rush(attacker, target, path, squares, "charges")
    run = Modifier("charge", min(metres, options.charge_cap), "charge_cap")
    swing(paid._replace(bonuses=[run]), target).resolve()


def has_a_gap(attacker: Fighter, target: Fighter) -> str | None:
    """At least one square lies between you and the target."""
    return (
        None
        if attacker.distance_to(target) > 1
        else Evident(f"there is no gap between {attacker} and {target} to leap")
    )


@action(
    cost=_COST, requires=[*_CAN_RUSH, has_a_gap], choices=[LANDING, WITH, *ATTACK_KEYS, INTERRUPT], rolls=ATTACK_DICE
)
def jump_attack(attacker: Fighter, target: Fighter) -> None:
    """Leap up to half your speed, over creatures but not walls, to the target's side, and attack. The attack
    counts 10 AP more than you spend, toward a medium attack too. You are exposed until your next turn."""
    grid, start = attacker.grid, attacker.at
    longest = attacker.sheet.speed // attacker.options.jump_divisor

    def leap(to: Cell) -> int:
        return grid.path_length(start, list(grid.line(start, to)))

    def cannot_land(to: Cell) -> str | None:
        if to not in spots:
            return no_room(attacker, to) or f"{spell_cell(to)} is not beside {target}"
        if leap(to) > longest:
            return f"that leap would be {counted(leap(to), 'square')}, and can be at most {longest}"
        return None if fits_the_way(attacker, to, seen_from=attacker) else "a wall is in the way of the leap"

    def rank(to: Cell) -> tuple[bool, int]:
        return bool(grid.hazard_in(Space(to, attacker.span))), leap(to)

    if not (spots := sorted(open_beside(attacker, target, near=start), key=rank)):
        raise Refused(f"there is no room to land beside {target}")
    to = attacker.choose(LANDING, spots, cannot_land)
    paid = _rush(attacker, target, [to], leap(to), "leaps")
    attacker.table.note(f"The leap adds {attacker.options.jump_bonus} AP for free.")
    swing(paid._replace(ap=paid.ap + attacker.options.jump_bonus), target).resolve()
