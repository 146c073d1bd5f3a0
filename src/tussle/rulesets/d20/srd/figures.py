"""The numbers on a 3.5 or Pathfinder card."""

from collections.abc import Iterator
from itertools import groupby

from tussle.core.figures import Figure, Heading, added_by, bonus, call_for, sum_of, weapon_figure
from tussle.rulesets.d20.figures import defense, handling, main_defense, to_hit
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.damage import roll_damage
from tussle.rulesets.d20.srd.defenses import Save, saves
from tussle.rulesets.d20.srd.items import details
from tussle.rulesets.d20.srd.routines import attacks_of, in_a_routine
from tussle.rulesets.d20.srd.sheet import SrdSheet
from tussle.rulesets.d20.weapons import Weapon, not_ready, weapons


def srd_figures(creature: SrdCreature) -> Iterator[Figure]:
    yield from main_defense(creature, "AC")
    yield defense(creature, "Touch", touch=True)
    yield defense(creature, "Flat-footed", flat_footed=True)
    for save in Save:
        yield bonus(Heading.DEFENSES, save.name.title(), call_for(saves, creature, save, 0))
    yield from (Figure(Heading.DEFENSES, label, text) for label, text in _resistances(creature.sheet).items() if text)
    yield from _attacks(creature)


def _resistances(sheet: SrdSheet) -> dict[str, str]:
    reductions = [(sheet.dr, sheet.dr_passed_by), *((more.dr, more.passed_by) for more in sheet.more_dr)]
    return {
        "DR": ", ".join(
            f"{amount}/{' or '.join(' and '.join(sorted(needs)) for needs in passed_by) or '—'}"
            for amount, passed_by in reductions
            if amount
        ),
        "Resists": ", ".join(f"{energy} {amount}" for energy, amount in sheet.resist.items()),
        "Immune to": ", ".join([*sheet.immune_to, *sheet.immune, *["criticals"] * sheet.crit_immune]),
        "Vulnerable to": ", ".join(sheet.vulnerable_to),
    }


def _attacks(creature: SrdCreature) -> Iterator[Figure]:
    """Its printed routines, and then the first attack with each other weapon."""
    *arms, hands = weapons(creature)
    own = {one.item.sheet.id: one for one in arms if one.item and one.item.owner == creature.id}
    routines, printed = creature.sheet.routines, set()
    for number in range(1, len(routines) + 1):
        for entry, attacks in groupby(attacks_of(creature, number), lambda attack: attack[0]):
            if weapon := own.get(entry.item):
                printed.add(weapon.id)
                swings = [in_a_routine(weapon, *attack) for attack in attacks]
                yield _attack(creature, swings, f"routine {number}" * (len(routines) > 1))
    is_armed = any(not not_ready(creature, one) for one in arms)
    for weapon in arms if is_armed else [*arms, hands]:
        if weapon.id not in printed:
            yield _attack(creature, [weapon._replace(later=0)] * details(weapon).count)


def _attack(creature: SrdCreature, swings: list[Weapon], routine: str = "") -> Figure:
    weapon, item = swings[0], details(swings[0])
    calls = [to_hit(creature, swing) for swing in swings]
    threat, multiplier = (20, 2) if weapon.broken.value else (item.threat, item.multiplier)
    riders = {"touch": item.touch, "grab": item.grabs, "trip": item.trips, "attach": item.attach}
    return weapon_figure(
        weapon.id,
        "automatic" if weapon.tagged("swarm") else "/".join(map(added_by, calls)),
        call_for(roll_damage, creature, weapon, None),
        routine,
        item.damage_type,
        *(f"plus {extra.damage} {extra.damage_type}" for extra in item.plus if extra.damage_type),
        (threat, multiplier) != (20, 2) and f"critical {f'{threat}–' * (threat < 20)}20/×{multiplier}",
        *(name for name, has in (riders | {"push": item.push, "pull": item.pull}).items() if has),
        *handling(creature, weapon),
        calls[0] and sum_of(calls[0].modifiers),
    )
