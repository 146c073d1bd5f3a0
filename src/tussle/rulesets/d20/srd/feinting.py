"""Feint. The games differ only in what the Bluff check is rolled against."""

from tussle.core.modifiers import Modifier
from tussle.core.stats import narrowed
from tussle.errors import Evident
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.attacking import melee_weapons
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.defenses import skill_modifiers
from tussle.rulesets.d20.stats import Stat
from tussle.rulesets.d20.totals import as_printed, printed_or

FEINT_COST = "a standard action; with Improved Feint, a move action"

_ANIMAL_INTELLIGENCE = 2


def can_be_fooled(feinter: SrdCreature, target: SrdCreature) -> str | None:
    """You could attack the target in melee, and it has an Intelligence score."""
    if not melee_weapons(feinter, target):
        return Evident(f"{feinter} cannot reach {target} in melee")
    return None if target.sheet.intelligence else f"{target} has no Intelligence, and cannot be fooled"


def sense_motive(target: SrdCreature) -> list[Modifier]:
    return skill_modifiers(target, "sense-motive", Ability.WIS)


def bluff(feinter: SrdCreature, target: SrdCreature) -> list[Modifier]:
    to = Stat.SKILL, narrowed(Stat.SKILL, "bluff")
    own = printed_or(lambda _: [], feinter, "skills", as_printed(feinter.sheet.skills.get("bluff"), "Bluff"), *to)
    return [*own, *feinter.use_modifiers(*to), _hard_to_read(target)]


def _hard_to_read(target: SrdCreature) -> Modifier:
    if (target.sheet.intelligence or 0) <= _ANIMAL_INTELLIGENCE:
        return Modifier("animal Intelligence", -8)
    return Modifier("not a humanoid", 0 if target.sheet.is_humanoid else -4)
