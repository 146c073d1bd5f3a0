"""Attacks from where you stand: the plain one, Sunder and Sweep Attack."""

from dataclasses import replace

from tussle import limits
from tussle.core import items
from tussle.core.actions import Aim, action
from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Modifier
from tussle.core.state import Item
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import holds_an_item
from tussle.rulesets.still_human.blows import ATTACK_KEYS, pay_for, swing
from tussle.rulesets.still_human.conditions import DOWN
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.restraint import free_to_attack, heeds_taunts
from tussle.rulesets.still_human.sheet import gear
from tussle.rulesets.still_human.weapons import Weapon, choose_weapon, not_melee
from tussle.spelling import counted

BASE_OR_MORE = "the weapon's base AP, or more"
ATTACK_DICE = "the attack, then the damage or else a riposte's attack and damage"

ITEM = Choice("item", Kind.ITEM, "Strike which item?", default="the first held weapon or shield that can be broken")


@action(cost=BASE_OR_MORE, requires=[free_to_attack], choices=[WITH, *ATTACK_KEYS], rolls=ATTACK_DICE)
def attack(attacker: Fighter, target: Fighter) -> None:
    """Roll the AP that you spend + d10, to reach the target's passive defence + the AP of its parry. A 10
    always hits. Spend the weapon's medium AP to deal its medium damage. In place of a parry the target may
    declare a Riposte: if you miss, it makes a free base attack that you cannot parry."""
    swing(pay_for(choose_weapon(attacker, target)), target).resolve()


def _cannot_be_sundered(item: Item) -> str | None:
    if not (item.sheet.damage or gear(item).defense_bonus):
        return f"the {item.id} is neither a weapon nor a shield"
    if item.hp is None:
        return f"the {item.id} has no Structure Points (hp) to lose"
    return f"the {item.id} is already broken" if item.broken else None


@action(
    cost=BASE_OR_MORE, requires=[free_to_attack, holds_an_item], choices=[ITEM, WITH, *ATTACK_KEYS], rolls=ATTACK_DICE
)
def sunder(attacker: Fighter, target: Fighter) -> None:
    """Attack a weapon or shield that the target holds, against the target's own defence. The damage, less the
    item's DR, comes off its Structure Points. At 0 it is broken, and cannot be used."""
    weapon = choose_weapon(attacker, target)
    too_dear = attacker.cannot_afford(weapon.base_ap)  # so that nobody is asked a question and then refused
    item = attacker.choose(ITEM, target.held_items, lambda one: _cannot_be_sundered(one) or too_dear)
    blow = swing(pay_for(weapon), target)
    if not blow.hit:
        blow.answer_miss()
        return
    points, absorbed = item.hp or 0, item.sheet.hardness
    left = weapon.roll_damage(blow.attack.ap).read(lambda result: max(points - max(result.total - absorbed, 0), 0))
    if absorbed:
        target.table.note(f"The {item.id} absorbs up to {absorbed}.")
    items.damage(target, item, left, broken=not left)


def _within_a_sweep(attacker: Fighter) -> list[Fighter]:
    standing = (enemy for enemy in attacker.enemies if not enemy.has(DOWN))
    return [enemy for enemy in standing if not (all_adjacent(attacker, enemy) or heeds_taunts(attacker, enemy))]


def all_adjacent(attacker: Fighter, *targets: Fighter) -> str | None:
    """Every target is adjacent to you."""
    far = [target for target in targets if attacker.distance_to(target) > 1]
    return f"{far[0]} is not adjacent to {attacker}" if far else None


def few_enough(attacker: Fighter, *targets: Fighter) -> str | None:
    """There are at most three targets."""
    most = attacker.options.sweep_targets
    return f"a sweep takes at most {counted(most, 'target')}, not {len(targets)}" if len(targets) > most else None


_SWEPT = Aim("A,B,C", _within_a_sweep, most=limits.COMBATANTS.most)


@action(
    cost="the weapon's medium AP, or more",
    aim=_SWEPT,
    requires=[free_to_attack, few_enough, all_adjacent],
    choices=[WITH, *ATTACK_KEYS],
    rolls=f"for each target in turn, {ATTACK_DICE}",
)
def sweep(attacker: Fighter, *targets: Fighter) -> None:
    """Pay once for a medium attack, and roll it against up to three adjacent targets in the order named. The
    first miss ends it. A natural 10 on the first roll adds 10 to the others. Each target declares its guard as
    the blade comes to it, and `parry=` or `riposte=` speaks for them all."""

    def cannot_sweep(weapon: Weapon) -> str | None:
        if weapon.medium_ap is None:
            return f"a sweep takes a weapon with a medium attack, and {weapon.id} has none"
        return not_melee(weapon) or next(filter(None, map(weapon.cannot_hit, targets)), None)

    weapon = choose_weapon(attacker, targets[0], cannot_sweep)
    swept = pay_for(weapon, least=weapon.medium_ap or 0)
    for target in targets:
        blow = swing(swept, target)
        blow.resolve()
        if not blow.hit or target is targets[-1]:
            break
        if target is targets[0] and blow.shows_top_face():
            swept = swept._replace(bonuses=[Modifier("momentum", attacker.options.momentum_bonus, "momentum_bonus")])


# The menu names as many targets as the encounter's options allow.
sweep = replace(sweep, presets=lambda attacker: [(_SWEPT._replace(most=attacker.options.sweep_targets), {})])
