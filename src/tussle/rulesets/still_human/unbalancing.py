"""The contests of Body or Quickness: Trip, Disarm and Push."""

from collections.abc import Callable

from tussle.core import items
from tussle.core.actions import action, why_not
from tussle.core.choices import Choice, Kind
from tussle.core.forcing import push_back, straight_away
from tussle.core.modifiers import Modifier
from tussle.core.movement import blocked
from tussle.errors import Evident
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.still_human.conditions import PRONE
from tussle.rulesets.still_human.contests import CONTEST_DICE, better, wins_contest
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.restraint import free_to_attack, may_push, pushes_its_holder
from tussle.rulesets.still_human.weapons import main_weapon

WEAPON = Choice("item", Kind.ITEM, "Knock away which weapon?", default="the first that the target holds")

_A_BASE_ATTACK = "the base AP of your first held weapon, or unarmed AP"


def _pay_for_a_base_attack(attacker: Fighter, remark: str = "") -> None:
    attacker.spend_on_an_attack(main_weapon(attacker).base_ap, remark)


def _overpowers(attacker: Fighter, target: Fighter, label: str, edge: Callable[[Fighter], Modifier]) -> bool:
    """Roll the contest. Either side may have the bonus for size, and the maneuver's own `edge`."""
    options = attacker.options

    def modifiers(side: Fighter, opponent: Fighter) -> list[Modifier]:
        body, quickness = Modifier("Body", side.sheet.body), Modifier("Quickness", side.sheet.quickness)
        attribute = {"body": body, "quickness": quickness, "better": better(body, quickness)}[options.contest_attribute]
        larger = side.sheet.size > opponent.sheet.size
        return [attribute, Modifier("size", options.size_bonus * larger, "size_bonus"), edge(side)]

    return wins_contest(attacker, target, label, modifiers)


def _many_legs(side: Fighter) -> Modifier:
    return Modifier("many legs", side.options.legs_bonus * (side.sheet.legs > 2), "legs_bonus")


def _two_hands(side: Fighter) -> Modifier:
    two_handed = any(weapon.hands > 1 for weapon in side.sound_weapons)
    return Modifier("two-handed", side.options.two_handed_bonus * two_handed, "two_handed_bonus")


def in_reach_of_your_weapon(attacker: Fighter, target: Fighter) -> str | None:
    """The target is within your reach, or that of your first held weapon."""
    weapon = main_weapon(attacker)
    return why_not(in_reach, attacker, target) if weapon.range or weapon.cannot_hit(target) else None


@action(cost=_A_BASE_ATTACK, requires=[free_to_attack, in_reach_of_your_weapon], rolls=CONTEST_DICE)
def trip(attacker: Fighter, target: Fighter) -> None:
    """Win a contest of Body or Quickness to knock the target prone. The larger side has +20, and so has a side
    with more than two legs."""
    _pay_for_a_base_attack(attacker)
    if _overpowers(attacker, target, "Trip", _many_legs):
        target.gain(PRONE)


def holds_a_weapon(attacker: Fighter, target: Fighter) -> str | None:
    """The target is holding a weapon."""
    return None if target.held_weapons else Evident(f"{target} is holding no weapon")


@action(
    cost=_A_BASE_ATTACK,
    requires=[free_to_attack, in_reach_of_your_weapon, holds_a_weapon],
    choices=[WEAPON],
    rolls=CONTEST_DICE,
)
def disarm(attacker: Fighter, target: Fighter) -> None:
    """Win a contest of Body or Quickness to make the target drop a weapon at its feet. The larger side has +20,
    and so has a side with a weapon in two hands."""
    _pay_for_a_base_attack(attacker)
    weapon = attacker.choose(WEAPON, target.held_weapons)
    if _overpowers(attacker, target, "Disarm", _two_hands):
        items.drop(target, weapon)


@action(cost=_A_BASE_ATTACK, requires=[free_to_attack, in_reach, may_push], rolls=CONTEST_DICE)
def push(attacker: Fighter, target: Fighter) -> None:
    """Win a contest of Body or Quickness to drive the target straight back, a metre for each full 5 of your
    Strength bonus, until a wall or a creature stops it. The larger side has +20, and so has a side with more
    than two legs. Against your holder, it is your try at breaking free."""
    squares = attacker.sheet.str_bonus // attacker.options.push_divisor // attacker.options.meters_per_square
    futile = _moves_nobody(attacker, target, squares)
    attacker.escapes += pushes_its_holder(attacker, target)
    _pay_for_a_base_attack(attacker, f" (moves nobody: {futile})" if futile else "")
    if _overpowers(attacker, target, "Push", _many_legs) and not futile:
        push_back(target, attacker, squares)


def _moves_nobody(attacker: Fighter, target: Fighter, squares: int) -> str | None:
    if squares < 1:
        needed = attacker.options.push_divisor * attacker.options.meters_per_square
        return f"a Strength bonus of {attacker.sheet.str_bonus} is under {needed}"
    if line := straight_away(target, attacker, 1):
        return blocked(target, target.at, line[0])
    return None if target.holding or target.holders else "there are no positions"
