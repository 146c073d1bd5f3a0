"""Attacks and full attacks, and the coup de grace."""

from collections.abc import Callable, Sequence

from tussle.core.actions import Role, action
from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Modifier
from tussle.core.movement import beyond_reach
from tussle.core.remarks import Paid
from tussle.errors import Refused
from tussle.rulesets.common.cover import COVER
from tussle.rulesets.common.economy import FULL_ROUND, STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.d20.attacks import COUNTER, make_attack
from tussle.rulesets.d20.conditions import HELPLESS, PRONE
from tussle.rulesets.d20.moving import CHARGE, charge, charge_bonus
from tussle.rulesets.d20.provoking import provoke
from tussle.rulesets.d20.srd.conditions import DEAD
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.damage import details, roll_damage
from tussle.rulesets.d20.srd.defenses import Save, saves
from tussle.rulesets.d20.srd.threats import S
from tussle.rulesets.d20.weapons import Weapon, cannot_hit, choose_weapon, keep_hold_of, not_melee, not_ready, weapons
from tussle.spelling import counted

_MOST_ATTACKS = 4
_OTHER_KIND_PENALTY = -4

NONLETHAL = Choice(
    "nonlethal", Kind.FLAG, "Deal nonlethal damage?", default="true only for bare hands without the feat", asked=False
)
DROP = Choice("drop", Kind.FLAG, "Drop the weapon, rather than fall?", default="true")


class AnAttack:
    """The cost of one attack. The first is a standard action; a second makes it a full attack, and takes the move."""

    payable_by = ("attacks",)

    def shortfall(self, attacker: SrdCreature, weapon: Weapon | None = None) -> str | None:
        if not attacker.attacks and not attacker.natural_attacks:
            return STANDARD.shortfall(attacker)
        if weapon and weapon.natural:
            if attacker.natural_attacks.count(weapon.id) >= details(weapon).count:
                return f"{attacker} has made all of its {weapon.id} attacks"
        elif attacker.natural_attacks:
            return "other attacks must come before those with natural weapons"
        elif attacker.attacks >= min(max((attacker.sheet.bab + 4) // 5, 1), _MOST_ATTACKS):
            return f"base attack {attacker.sheet.bab:+} gives only {counted(attacker.attacks, 'attack')}"
        if not attacker.full_attack and not attacker.move:
            return f"a second attack takes the move action, which {attacker} has spent"
        return None

    def pay(self, attacker: SrdCreature, weapon: Weapon | None = None) -> None:
        if reason := self.shortfall(attacker, weapon):
            raise Refused(reason)
        if not attacker.attacks and not attacker.natural_attacks:
            STANDARD.pay(attacker)
        else:
            attacker.full_attack, attacker.move = 1, 0
            attacker.table.log(Paid(attacker.id, "another attack of a full attack"))
        if weapon and weapon.natural:
            attacker.natural_attacks = tuple(sorted((*attacker.natural_attacks, weapon.id)))
        else:
            attacker.attacks += 1

    def __str__(self) -> str:
        return "an attack"


ATTACK = AnAttack()


def pay_for_a_charge(attacker: SrdCreature) -> None:
    if attacker.stepped:
        raise Refused(f"{attacker} has taken a five-foot step, and cannot charge")
    (STANDARD if attacker.restricted else FULL_ROUND).pay(attacker)


def cannot_attack_with(attacker: S, weapon: Weapon, target: S) -> str | None:
    if weapon.ranged and attacker.has(PRONE) and not weapon.tagged("crossbow"):
        return f"{attacker} is prone, and the {weapon.id} is not tagged crossbow"
    if weapon.tagged("reach") and attacker.distance_to(target) <= attacker.sheet.reach:
        return f"{target} is too close for the {weapon.id}"
    return cannot_hit(attacker, weapon, target) or attacker.hindered_with(weapon, target)


def melee_weapons(attacker: S, target: S) -> list[Weapon]:
    """Those with which it could strike the target now."""
    return [one for one in weapons(attacker) if not (not_melee(one) or cannot_attack_with(attacker, one, target))]


def choose_lethality(attacker: SrdCreature, weapon: Weapon) -> tuple[bool, Modifier]:
    """Whether the damage is nonlethal, and what it costs to deal the kind that the weapon is not made for."""
    bare_hands = not attacker.armed_with(weapon)
    nonlethal = attacker.wishes(NONLETHAL, by_default=bare_hands, unless=not_melee(weapon))
    awkward = nonlethal != bare_hands and (bare_hands or weapon.item is not None)
    return nonlethal, Modifier("nonlethal" if nonlethal else "lethal", _OTHER_KIND_PENALTY * awkward)


def open_attack(
    attacker: S, target: S, unsuitable: Callable[[Weapon], str | None] = lambda _: None
) -> tuple[Weapon, Modifier]:
    """Choose a weapon and pay for an attack, or for what takes its place. Returns that, and any bonus for a charge."""
    if not attacker.reacting and attacker.wishes(CHARGE):
        pay_for_a_charge(attacker)
        weapon = choose_weapon(attacker, lambda one: unsuitable(one) or not_ready(attacker, one) or not_melee(one))
        squares = charge(attacker, target, weapon.reach)
        keep_hold_of(attacker, weapon)
        return weapon, charge_bonus(attacker, squares)

    def objection(one: Weapon) -> str | None:
        reason = unsuitable(one) or cannot_attack_with(attacker, one, target)
        return reason or (None if attacker.reacting else ATTACK.shortfall(attacker, one))

    weapon = choose_weapon(attacker, objection)
    if not attacker.reacting:
        ATTACK.pay(attacker, weapon)
    return weapon, charge_bonus(attacker, 0)


def strike(attacker: S, target: S, weapon: Weapon, bonuses: Sequence[Modifier] = ()) -> None:
    """Make an attack that is paid for, after whatever it provokes."""
    nonlethal, awkward = choose_lethality(attacker, weapon)
    if weapon.ranged or not attacker.armed_with(weapon):
        provoke(attacker, None if weapon.ranged else [target])
        keep_hold_of(attacker, weapon)
    make_attack(attacker, attacker.in_line_of(weapon, target), weapon, [*bonuses, awkward], nonlethal=nonlethal)


@action(
    cost="an attack; with `charge=true`, a full-round action",
    choices=[WITH, CHARGE, NONLETHAL, COUNTER, COVER],
    rolls="any attacks of opportunity, the attack, d100 if blinded, the confirmation, the damage, sneak attack",
    role=Role.STRIKE,
)
def attack(attacker: S, target: S) -> None:
    """Roll against Armor Class. A natural 20 hits and a natural 1 misses, and a threat that is confirmed
    multiplies the damage. Attack again to make it a full attack: at −5 for each earlier one, as base attack
    allows, then once with each natural weapon. Shooting provokes, and so do bare hands without the feat. A
    ranged weapon has −2 for each `range` past the first, and −4 into melee."""
    weapon, charging = open_attack(attacker, target)
    strike(attacker, target, weapon, [charging])


def deliver_coup_de_grace(attacker: S, target: S, weapon: Weapon, base_dc: int, *, unstoppable: bool = False) -> None:
    """An automatic critical with sneak attack, which provokes. A survivor must save: `base_dc` + the damage.

    A deadly item delivers its effect as well, and that damage counts too.
    """
    provoke(attacker)
    keep_hold_of(attacker, weapon)
    damage = 0
    if not weapon.item or weapon.item.sheet.damage:
        damage = target.hurt(roll_damage(attacker, weapon, target, critical=True, sneak=True), unstoppable=unstoppable)
    if (effect := details(weapon).effect) and not target.has(DEAD):
        damage += attacker.ruleset.effects.deliver(weapon.id, effect, attacker, target)
    if not target.has(DEAD) and not saves(target, Save.FORTITUDE, base_dc + damage):
        target.gain(DEAD)
    attacker.table.decide(attacker.id, target.has(DEAD))


def adjacent(attacker: S, target: S) -> str | None:
    """You are adjacent to the target."""
    return beyond_reach(attacker, target, 1)


def at_your_mercy(attacker: S, target: S) -> str | None:
    """The target is helpless but not dead, and not immune to criticals."""
    if target.has(DEAD) or not target.has(HELPLESS):
        return f"{target} is {'dead' if target.has(DEAD) else 'not helpless'}"
    return f"{target} is immune to criticals" if target.sheet.crit_immune else None


@action(
    cost=FULL_ROUND,
    requires=[at_your_mercy, adjacent],
    choices=[WITH, COUNTER],
    rolls="any attacks of opportunity, the damage, sneak attack, a deadly item's effect, the Fortitude save",
    role=Role.STRIKE,
)
def coup_de_grace(attacker: S, target: S) -> None:
    """Score an automatic critical, with sneak attack. If the target lives, it saves against Fortitude 10 + the
    damage, or dies. This provokes."""
    weapon = choose_weapon(attacker, lambda one: cannot_attack_with(attacker, one, target))
    deliver_coup_de_grace(attacker, target, weapon, attacker.options.coup_de_grace_dc)
