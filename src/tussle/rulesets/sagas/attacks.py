"""Plain attacks, and helping somebody else."""

from collections.abc import Sequence

from tussle.core.actions import ALLY, action
from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Difficulty, Modifier
from tussle.errors import Refused
from tussle.rulesets.common.economy import FULL_ROUND, STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.checks import unless_blind
from tussle.rulesets.d20.creature import Ability
from tussle.rulesets.d20.moving import CHARGE, charge, charge_bonus
from tussle.rulesets.d20.weapons import Weapon, cannot_hit, fists, not_melee, not_ready, weapons
from tussle.rulesets.sagas.conditions import AIDED, GRAPPLED, GUARDED
from tussle.rulesets.sagas.damage import broken_penalty, hurt, roll_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.limbs import Uses
from tussle.rulesets.sagas.rolls import attack_modifiers, check

_AID_DIFFICULTY = Difficulty("DC", [Modifier("", 10)])

HELP = Choice("for", Kind.WORD, "Help with what?", default="check", words=("check", "defense"), asked=False)


def attack_bonus(attacker: Fighter, weapon: Weapon, target: Fighter | None) -> list[Modifier]:
    ability = attacker.ability(Ability.DEX if weapon.ranged else Ability.STR)
    if weapon.attack_total is None:
        own = [Modifier("base attack", attacker.sheet.bab), ability]
    else:
        own = [Modifier(weapon.id, weapon.attack_total)]
        if weapon.ranged:
            own.append(attacker.dexterity_lost(ability))
    return [*own, broken_penalty(weapon), *attack_modifiers(attacker, target, melee=not weapon.ranged)]


def make_attack(
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    bonuses: Sequence[Modifier] = (),
    *,
    disadvantage: bool = False,
    flat_footed: bool = False,
    nonlethal: bool = False,
) -> None:
    """Roll to hit, and deal the damage. A natural 20 doubles the dice."""
    defense = target.general_defense(melee=not weapon.ranged, flat_footed=flat_footed)
    target.lose(GUARDED)
    modifiers = [*attack_bonus(attacker, weapon, target), *bonuses]
    uses = Uses.BOTH_ARMS if weapon.two_handed else Uses.AN_ARM
    roll = check(attacker, f"{weapon.id} attack", modifiers, defense, uses, attack=True, disadvantage=disadvantage)
    hit = unless_blind(attacker, roll)
    attacker.table.decide(attacker.id, hit.succeeded)
    if hit.succeeded:
        damage = roll_damage(attacker, weapon, times=2 if hit.natural_20 else 1)
        hurt(target, damage.total, nonlethal=nonlethal)


def too_big_for_a_grapple(attacker: Fighter, weapon: Weapon) -> str | None:
    if attacker.has(GRAPPLED) and not weapon.light:
        return f"{attacker} is grappled, and the {weapon.id} is not a light, one-handed weapon"
    return None


@action(
    cost="a standard action; in a grapple, a full-round action",
    choices=[WITH, CHARGE],
    rolls="the attack (two d20 with Disadvantage), d100 if blinded, the damage",
)
def attack(attacker: Fighter, target: Fighter) -> None:
    """Base attack and Strength (at range, Dexterity) against General Defense. A tie hits, a natural 1
    misses, and a natural 20 hits and doubles the damage dice. In a grapple you have Disadvantage, and
    must be unarmed or use a light weapon."""
    grappled = attacker.has(GRAPPLED)
    (FULL_ROUND if grappled else STANDARD).pay(attacker)
    squares = 0
    if attacker.wishes(CHARGE):
        weapon = attacker.choose(WITH, weapons(attacker), lambda one: not_ready(attacker, one) or not_melee(one))
        squares = charge(attacker, target, weapon.reach)
        if reason := cannot_hit(attacker, weapon, target):
            raise Refused(reason)
    else:
        weapon = attacker.choose(
            WITH,
            weapons(attacker),
            lambda one: too_big_for_a_grapple(attacker, one) or cannot_hit(attacker, one, target),
        )
    make_attack(attacker, target, weapon, [charge_bonus(attacker, squares)], disadvantage=grappled)


def can_interfere(helper: Fighter, ally: Fighter) -> str | None:
    """It is on your side. You can reach an enemy in melee with it or, if it is in a grapple, the ally itself."""
    if ally.side != helper.side:
        return f"{ally} is not on {helper}'s side"
    if (ally.holding or ally.holders) and not in_reach(helper, ally):
        return None
    for foe in ally.enemies:
        engaged = not in_reach(foe, ally) or not in_reach(ally, foe)
        if engaged and not in_reach(helper, foe):
            return None
    return f"{helper} can reach nobody who is in melee with {ally}"


@action(cost=STANDARD, aim=ALLY, requires=[can_interfere], choices=[HELP], rolls="the attack")
def aid(helper: Fighter, ally: Fighter) -> None:
    """Make a melee attack roll against 10. On a success the ally has +2 on its next check, such as one to
    keep or to escape a grapple, or on its General Defense against the next attack. Helpers add up, and
    each one's help lasts until its next turn starts."""
    condition = AIDED if helper.choose(HELP, HELP.words) == "check" else GUARDED
    modifiers = attack_bonus(helper, fists(helper), None)
    helped = check(helper, "Aid Another", modifiers, _AID_DIFFICULTY, Uses.AN_ARM, attack=True).succeeded
    helper.table.decide(helper.id, helped)
    if helped:
        ally.gain(condition, helper.next_turn_starts(), source=helper)
