"""A monster's abilities: the free maneuvers that follow a hit, none of which provokes, and constrict."""

from typing import cast

from tussle.core.actions import why_not
from tussle.core.choices import Choice, Kind
from tussle.core.hazards import move_along
from tussle.core.modifiers import Modifier
from tussle.core.movement import along
from tussle.core.profiles import Profile, since_printed
from tussle.core.stats import Bonus, narrowed
from tussle.core.traits import DOWN, Trait
from tussle.core.walking import run_up
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.cmb.grappling import PULL_TO, grapple_check, grip, has_room_for, not_yet_held, pull_in
from tussle.rulesets.d20.conditions import PRONE
from tussle.rulesets.d20.hooks import has_grappled, has_hit, has_knocked_down, provokes_by, unprovoking
from tussle.rulesets.d20.pushing import Push
from tussle.rulesets.d20.requirements import at_most_one_size_larger, can_be_tripped
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.damage import roll_damage
from tussle.rulesets.d20.stats import TO_DAMAGE
from tussle.rulesets.d20.weapons import Weapon, weapons
from tussle.rulesets.pf1.conditions import GRAPPLE, Grabbed
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.maneuvers import ESCAPE
from tussle.rulesets.pf1.sheet import Maneuver, Pf1Item
from tussle.spelling import counted

GRAB = Choice("grab", Kind.FLAG, "Try to grab, if the weapon can?", default="true")
LIMB_ONLY = Choice(
    "limb-only", Kind.FLAG, "Grab with that limb alone, at −20, and stay free?", default="false", asked=False
)
TRIP = Choice("trip", Kind.FLAG, "Try to trip, if the weapon can?", default="true")
PULL = Choice("pull", Kind.FLAG, "Try to pull, if the weapon can?", default="true")
PUSH = Choice("push", Kind.FLAG, "Try to push, if the weapon can?", default="true")
CHOICES = (GRAB, LIMB_ONLY, PULL_TO, TRIP, PULL, PUSH)


def _abilities(weapon: Weapon) -> Pf1Item:
    return cast("Pf1Item", weapon.item.sheet) if weapon.item else _NO_ABILITIES


_NO_ABILITIES = Pf1Item.model_construct(id="unarmed")


def _trip(monster: Pf1Creature, target: Pf1Creature, weapon: Weapon) -> None:
    if not _abilities(weapon).trips or target.has(DOWN, PRONE):
        return
    reason = (
        target.maneuvers.immunity(Maneuver.TRIP)
        or why_not(can_be_tripped, monster, target)
        or why_not(at_most_one_size_larger, monster, target)
    )
    willing = monster.wishes(TRIP, by_default=True, unless=reason)
    if willing and maneuver_check(monster, target, Maneuver.TRIP, weapon=weapon, provokes=False).succeeded:
        target.gain(PRONE)
        has_knocked_down(monster, target, Maneuver.TRIP)


def _grab(monster: Pf1Creature, target: Pf1Creature, weapon: Weapon) -> None:
    if not _abilities(weapon).grabs or target.has(DOWN):
        return
    largest = monster.sheet.size if monster.sheet.grab_size is None else monster.sheet.grab_size
    too_big = f"{target} is too big to grab" if target.sheet.size > largest else None
    reason = too_big or target.maneuvers.immunity(Maneuver.GRAPPLE) or why_not(not_yet_held, monster, target)
    if not monster.wishes(GRAB, by_default=True, unless=reason):
        return
    grabbed = Grabbed(weapon.id, monster.wishes(LIMB_ONLY))
    penalty = limb_penalty(monster, grabbed.limb_only)
    if (
        has_room_for(monster, target, Maneuver.GRAPPLE)
        and grapple_check(monster, target, Maneuver.GRAPPLE, [penalty], provokes=False).succeeded
    ):
        pull_in(monster, target)
        monster.take_hold(target, GRAPPLE, str(grabbed))
        monster.keep_with_hold(target, GRAPPLE, grabbed)
        has_grappled(monster, target, "")


def limb_penalty(monster: Pf1Creature, limb_only: bool) -> Modifier:
    return Modifier("one limb", -monster.options.limb_penalty * limb_only, "limb_penalty")


def grabbing_weapon(holder: Pf1Creature, target: Pf1Creature) -> Weapon | None:
    grabbed = grip(holder, target).read(Grabbed)
    return next((weapon for weapon in weapons(holder) if grabbed and weapon.id == grabbed.weapon), None)


def _damage_of_the_grab(monster: Pf1Creature, target: Pf1Creature, then: str) -> None:
    due = grip(monster, target).age and (then != "damage" or monster.options.grab_damage_stacks)
    if due and (weapon := grabbing_weapon(monster, target)):
        target.hurt(roll_damage(monster, weapon, target))


def _constrict(monster: Pf1Creature, target: Pf1Creature, _: str) -> None:
    def strength(profile: Profile) -> list[Modifier]:
        return [profile.sheet.ability_modifiers[Ability.STR]]

    if dice := monster.sheet.constrict:
        moved = since_printed(monster, "constrict", strength, *TO_DAMAGE)
        target.hurt(monster.roll("constrict", dice, [*moved, *monster.use_modifiers(*TO_DAMAGE)]).total)


def _can_be_shifted(monster: Pf1Creature, target: Pf1Creature) -> bool:
    return target.sheet.size <= monster.sheet.size and not target.has(DOWN)


def _pull(monster: Pf1Creature, target: Pf1Creature, weapon: Weapon) -> None:
    if not (squares := _abilities(weapon).pull) or not _can_be_shifted(monster, target):
        return
    path = along(target, run_up(target, monster, 1)[:squares])
    willing = path and monster.wishes(PULL, by_default=True, unless=target.maneuvers.immunity(Maneuver.DRAG))
    if willing and maneuver_check(monster, target, "pull", provokes=False).succeeded:
        move_along(target, path, f"is pulled {counted(len(path), 'square')}")


def _push(monster: Pf1Creature, target: Pf1Creature, weapon: Weapon) -> None:
    if not (squares := _abilities(weapon).push) or not _can_be_shifted(monster, target) or target in monster.holding:
        return
    willing = monster.wishes(PUSH, by_default=True, unless=target.maneuvers.immunity(Maneuver.BULL_RUSH))
    if willing and maneuver_check(monster, target, Maneuver.BULL_RUSH, provokes=False).succeeded:
        Push(monster, target).go(squares)


# A weapon's abilities go with it, whoever wields it. Each roll names its ability, so the log needs no heading.
ABILITIES = (
    Trait("trip", "A hit with such a weapon allows a free trip.", on={has_hit: _trip}),
    Trait(
        "grab",
        "A hit with such a weapon allows a free grapple.",
        on={has_hit: _grab, has_grappled: _damage_of_the_grab},
    ),
    Trait(
        "grabber",
        "With a weapon that grabs: +4 to start and keep a hold, and a grapple provokes nothing.",
        on_sheets=lambda sheet: sheet.has_grab,
        modifiers=[
            Bonus(
                narrowed("cmb", Maneuver.GRAPPLE), "grab_bonus", label="grab", when=lambda roll: roll.maneuver != ESCAPE
            )
        ],
        changes={provokes_by: unprovoking(Maneuver.GRAPPLE)},
    ),
    Trait(
        "constrict",
        "Damage whenever it starts or maintains a grapple.",
        on_sheets=lambda sheet: sheet.constrict,
        on={has_grappled: _constrict},
        quiet=True,
    ),
    Trait("pull", "A hit with such a weapon allows a free check to pull.", on={has_hit: _pull}),
    Trait("push", "A hit with such a weapon allows a free check to push.", on={has_hit: _push}),
)
