"""The steps of every attack: AP goes into it, the defender parries or declares a Riposte, and the die is rolled."""

from collections.abc import Sequence
from typing import NamedTuple

from tussle.core.boons import defended, use_modifiers
from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Modifier
from tussle.core.rolls import Result, Roll, RollCall
from tussle.rulesets.common.cover import COVER, cover
from tussle.rulesets.still_human.conditions import DEFENSELESS
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.restraint import heeds_taunts
from tussle.rulesets.still_human.weapons import Weapon, hurt, weapons

AP = Choice("ap", Kind.NUMBER, "Spend how much AP?", default="the least that it takes")
RIPOSTE = Choice("riposte", Kind.FLAG, "Forgo parrying, to strike back on a miss?", default="false", reaction=True)
PARRY = Choice("parry", Kind.NUMBER, "Parry with how much AP?", default="0", reaction=True)
ATTACK_KEYS = (AP, RIPOSTE, PARRY, COVER)


class Attack(NamedTuple):
    """An attack that has been paid for."""

    weapon: Weapon
    ap: int
    bonuses: Sequence[Modifier] = ()
    at_an_item: bool = False  # a parry that is enough stops it, whatever the die shows


class Guard(NamedTuple):
    """What the defender declared before the roll."""

    parry: int = 0
    riposte: Weapon | None = None


class Blow(NamedTuple):
    """An attack that has been rolled against one target."""

    attack: Attack
    target: Fighter
    guard: Guard
    roll: Roll
    hit: bool
    needed: int  # the total that would have hit on any face

    def shows_top_face(self) -> bool:
        top = _top_face(self.target)
        return self.roll.read(lambda result: result.natural == top)

    def is_critical(self) -> bool:
        if self.target.options.any_parry_stops_a_critical:
            return not self.guard.parry and self.shows_top_face()
        return self.shows_top_face() and self.roll.reaches(self.needed)

    def wound(self) -> None:
        """Deal the weapon's damage. A critical is only reported, since we lack the table for it."""
        weapon, target = self.attack.weapon, self.target
        hurt(target, weapon.roll_damage(self.attack.ap))
        resistance = Modifier("critical resistance", -target.sheet.crit_resistance)
        label = "a critical, for the game master to look up"
        critical = RollCall(weapon.wielder.id, label, target.options.critical_die, [resistance])
        target.table.roll_aside(critical, only_if=self.is_critical)

    def answer_miss(self) -> None:
        """A defender who declared a Riposte makes a base attack for free, which cannot be parried."""
        if weapon := self.guard.riposte:
            self.target.table.note(f"{self.target} ripostes.")
            _roll(Attack(weapon, weapon.base_ap), self.attack.weapon.wielder, Guard()).resolve()

    def resolve(self) -> None:
        if self.hit:
            self.wound()
        else:
            self.answer_miss()


def pay_for(weapon: Weapon, least: int = 0) -> Attack:
    """Have the wielder put AP into an attack: its base cost, or `least` if that is more, or any amount above."""
    attacker, least = weapon.wielder, max(least, weapon.base_ap)

    def will_not_do(ap: int) -> str | None:
        return f"that takes at least {least} AP, not {ap}" if ap < least else attacker.cannot_afford(ap)

    ap = attacker.choose(AP, range(least, max(least, attacker.ap) + 1), will_not_do)
    attacker.spend_on_an_attack(ap)
    return Attack(weapon, ap)


def swing(attack: Attack, target: Fighter) -> Blow:
    """Let the target declare its guard, and roll."""
    return _roll(attack, target, _declare_guard(target, attack.weapon.wielder))


def _declare_guard(defender: Fighter, attacker: Fighter) -> Guard:
    helpless = f"{defender} is defenseless" if defender.has(DEFENSELESS) else None
    riposte = _declare_riposte(defender, attacker, helpless)

    def cannot_parry(ap: int) -> str | None:
        if ap <= 0:
            return "a parry cannot be negative" if ap else None
        return f"{defender} cannot both riposte and parry" if riposte else helpless or defender.cannot_afford(ap)

    if parry := defender.choose(PARRY, range(defender.ap + 1), cannot_parry):
        defender.spend(parry, " to parry")
    return Guard(parry, riposte)


def _declare_riposte(defender: Fighter, attacker: Fighter, helpless: str | None) -> Weapon | None:
    table = defender.table
    if table.stated(defender.id, PARRY) and not table.stated(defender.id, RIPOSTE):
        return None  # it has already said how it defends
    armory = weapons(defender)
    weapon = next((one for one in armory if not one.cannot_hit(attacker)), armory[0])
    reason = helpless or heeds_taunts(defender, attacker) or weapon.cannot_hit(attacker)
    return weapon if defender.wishes(RIPOSTE, unless=reason) else None


def _top_face(fighter: Fighter) -> int:
    """The text's "natural 10", on whatever die is in use."""
    dice = fighter.options.attack_die
    return dice.shown([die.sides for die in dice.each_die])


def _roll(attack: Attack, target: Fighter, guard: Guard) -> Blow:
    attacker = attack.weapon.wielder
    modifiers = [Modifier("AP", attack.ap), *attack.weapon.attack_bonuses, *attack.bonuses]
    label, can_be_stopped = f"{attack.weapon.id} attack", attack.at_an_item and bool(guard.parry)
    roll, hit, needed = roll_to_hit(attacker, target, label, modifiers, guard.parry, top_face_hits=not can_be_stopped)
    target.table.decide(attacker.id, hit)
    return Blow(attack, target, guard, roll, hit, needed)


def roll_to_hit(
    attacker: Fighter | None,
    target: Fighter,
    label: str,
    modifiers: Sequence[Modifier],
    parry: int = 0,
    *,
    top_face_hits: bool = True,
) -> tuple[Roll, bool, int]:
    """The roll, whether it hits, and the total that it needed. With no attacker, as for a trap, the target rolls it."""
    options = target.options
    shelter = cover(target, attacker, options.cover_bonus) if attacker else ()
    defense, top = defended(target, target.defense(parry, shelter)), _top_face(target)
    needed = defense.value + (not options.attack_ties_hit)
    helpless = target.has(DEFENSELESS)

    def hits(result: Result) -> bool:
        return helpless or result.total >= needed or (top_face_hits and options.top_face_hits and result.natural == top)

    if attacker:
        modifiers = [*modifiers, *attacker.hindrances, *use_modifiers(attacker, "attack", "roll")]
    roll = target.table.roll(
        RollCall(
            (attacker or target).id,
            label,
            options.attack_die,
            modifiers,
            against=defense,
            succeeds=hits,
            natural_matters=True,
        )
    )
    return roll, roll.read(hits), needed
