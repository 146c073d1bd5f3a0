"""The capture attempt: as a standard action, after a disarm, or from a pin."""

from typing import NamedTuple

from tussle.addons.capture.conditions import CAPTURE, IMPERILED, OBLIVIOUS, OPENING
from tussle.addons.capture.hostages import captors_of, threaten
from tussle.addons.capture.methods import cannot_threaten_with, effect_damage, fights_unarmed, is_deadly, methods
from tussle.addons.capture.options import rules_of
from tussle.addons.capture.squares import place_with, precarious
from tussle.authoring import (
    ATTACK,
    COUNTER,
    DEAD,
    GRAPPLED,
    HELPLESS,
    MOVE,
    PIN,
    PINNED,
    RUNNING,
    STANDARD,
    STUNNED,
    WITH,
    Ability,
    Command,
    Evident,
    Modifier,
    Save,
    SrdCreature,
    Stat,
    Trait,
    Weapon,
    action,
    adjacent,
    after_action,
    dc,
    provoke,
    roll_to_hit,
    saves,
    turn_ends,
)
from tussle.authoring.d20 import reduction_against


class Disarmed(NamedTuple):
    """Whom an opening is against."""

    target: str


def open_to_capture(captor: SrdCreature, target: SrdCreature) -> str | None:
    """The target is helpless, stunned, pinned or imperiled, and is neither dead nor your captive already."""
    if target.has(DEAD):
        return Evident(f"{target} is dead")
    if captor.hold_on(target, CAPTURE):
        return Evident(f"{target} is already {captor}'s captive")
    if not target.has(HELPLESS, STUNNED, PINNED, IMPERILED):
        return Evident(f"{target} is not helpless, stunned, pinned or imperiled")
    return None


def _wrestling(captor: SrdCreature, target: SrdCreature) -> bool:
    return captor.has(GRAPPLED) or bool(captor.hold_on(target, PIN))  # a monster can pin without being grappled


def pinned_first(captor: SrdCreature, target: SrdCreature) -> str | None:
    """If you are in a grapple, you have pinned the target in this turn."""
    pin = captor.hold_on(target, PIN)
    if not _wrestling(captor, target) or (pin and (not pin.age or rules_of(captor).capture_from_old_pin)):
        return None
    return Evident(f"in a grapple, {captor} must first pin {target} in the same turn")


def on_firm_ground(captor: SrdCreature, target: SrdCreature) -> str | None:
    """You can hold the target from somewhere that is no hazard."""
    if captor.has(RUNNING):
        return f"{captor} is running"
    return f"{captor} cannot hold a captive in a hazard" if precarious(captor, place_with(captor, target)) else None


@action(
    cost="a standard action; straight after your disarm, a move action; after your pin, a move action or an attack",
    requires=[open_to_capture, adjacent, pinned_first, on_firm_ground],
    choices=[WITH, COUNTER],
    rolls="any attacks of opportunity against a shot, the attack, d100 if blinded, the confirmation, the damage, "
    "sneak attack, a deadly item's damage, the Reflex save, an animal's Wisdom check",
)
def capture(captor: SrdCreature, target: SrdCreature) -> None:
    """Attack with a weapon that can hurt the target, or with a deadly method, at a further −5 in a grapple. A hit
    takes no hit points: the target saves against Reflex 10 + the damage, 4 more if it is unarmed and you threaten
    it, or is captured, and you move into its square. The helpless are captured without a roll."""
    method = captor.choose(WITH, methods(captor), lambda one: cannot_threaten_with(captor, one, target))
    _pay(captor, target, method)
    caught = target.has(HELPLESS) or _catches(captor, target, method)
    captor.table.decide(captor.id, caught)
    if caught:
        aware = bool(captors_of(target)) and not target.has(OBLIVIOUS)
        captor.move_to(place_with(captor, target), "closes in")
        threaten(captor, target, method.id)
        if aware or _sees_the_danger(target):
            target.lose(OBLIVIOUS)
        else:
            target.gain(OBLIVIOUS)


def _pay(captor: SrdCreature, target: SrdCreature, method: Weapon) -> None:
    pin = captor.hold_on(target, PIN)
    just_pinned = bool(pin and not pin.age)
    just_disarmed = any(mark.read(Disarmed) == Disarmed(target.id) for mark in captor.effects(OPENING))
    # A later attack would take the move action too, and be at -5, so the move action alone is never worse.
    if (just_pinned or just_disarmed) and not MOVE.shortfall(captor):
        MOVE.pay(captor)
    elif just_pinned or rules_of(captor).capture_is_an_attack:
        ATTACK.pay(captor, method)
    else:
        (MOVE if just_disarmed else STANDARD).pay(captor)


def _catches(captor: SrdCreature, target: SrdCreature, method: Weapon) -> bool:
    rules = rules_of(captor)
    if method.ranged and rules.capture_shot_provokes:
        provoke(captor)
    in_grapple = _wrestling(captor, target) or (rules.capture_penalty_for_outsiders and target.has(GRAPPLED, PINNED))
    penalty = Modifier("capture in a grapple", -rules.capture_grapple_penalty * in_grapple, "capture_grapple_penalty")
    swing = roll_to_hit(captor, target, method, [penalty])
    if not swing.hit:
        return False
    damage = 0 if method.item and not method.item.sheet.damage else max(captor.damage_of(swing, target), 1)
    if dice := effect_damage(method):
        damage += max(captor.roll(f"{method.id} damage", dice).total, 0)
    if rules.dr_lowers_capture_dc and not is_deadly(method):
        if stopped := min(reduction_against(target, captor, method), damage):
            target.table.note(f"{target}'s damage resistance stops {stopped}.")
        damage -= stopped
    unarmed = rules.capture_unarmed_bonus if _unarmed(target) and captor.threatening(target.space) else 0
    captor.table.note(
        f"No damage is dealt. The DC is {rules.capture_dc} + {damage} potential damage"
        + (f" + {unarmed} against the unarmed." if unarmed else ".")
    )
    return not saves(target, Save.REFLEX, rules.capture_dc + damage + unarmed)


def _unarmed(creature: SrdCreature) -> bool:
    armed = any(item.sheet.damage and (item.hands or item.part_of_body) for item in creature.items)
    return not armed and not fights_unarmed(creature)


def _sees_the_danger(captive: SrdCreature) -> bool:
    if (intelligence := captive.sheet.intelligence) is None:
        return False
    if intelligence > rules_of(captive).animal_intelligence:
        return True
    modifiers = [captive.ability(Ability.WIS), *captive.use_modifiers(Stat.ABILITY_CHECK)]
    return captive.check("Wisdom to see the danger", modifiers, dc(rules_of(captive).danger_dc)).succeeded


def _note_a_disarm(actor: SrdCreature, command: Command) -> None:
    """After any action: the opening that a disarm makes lasts only until the next one."""
    _forget_a_disarm(actor)
    if command.action.id != "disarm" or actor.id != actor.table.state.turn:
        return
    if actor.table.succeeded or rules_of(actor).capture_after_failed_disarm:
        actor.gain(OPENING, detail=command.target or "", payload=Disarmed(command.target or ""))


def _forget_a_disarm(creature: SrdCreature) -> None:
    creature.lose(OPENING)


AFTER_A_DISARM = Trait(
    "opening", "A disarm opens the way.", on={after_action: _note_a_disarm, turn_ends: _forget_a_disarm}
)
