"""Feint. The games differ only in what the Bluff check is rolled against."""

from collections.abc import Callable, Sequence

from tussle.core.modifiers import Modifier
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.d20.conditions import Stat
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.attacking import melee_weapons
from tussle.rulesets.d20.srd.conditions import FEINTED
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.defenses import printed_or_ability
from tussle.rulesets.d20.srd.sheet import IMPROVED_FEINT

FEINT_COST = f"a standard action; with {IMPROVED_FEINT}, a move action"

_ANIMAL_INTELLIGENCE = 2


def can_be_fooled(feinter: SrdCreature, target: SrdCreature) -> str | None:
    """You could attack the target in melee, and it has an Intelligence score."""
    if not melee_weapons(feinter, target):
        return f"{feinter} cannot reach {target} in melee"
    return None if target.sheet.intelligence else f"{target} has no Intelligence, and cannot be fooled"


def sense_motive(target: SrdCreature) -> list[Modifier]:
    own = printed_or_ability(target, "Sense Motive", target.sheet.skills.get("sense-motive"), Ability.WIS)
    return [*own, *target.modifiers(Stat.SKILL)]


def try_feint(feinter: SrdCreature, target: SrdCreature, fools: Callable[[Sequence[Modifier]], bool]) -> None:
    """`fools` takes the modifiers to Bluff, and makes the game's roll."""
    (MOVE if feinter.has_feat(IMPROVED_FEINT) else STANDARD).pay(feinter)
    bluff = Modifier("Bluff", feinter.sheet.skills.get("bluff", 0))
    fooled = fools([bluff, *feinter.modifiers(Stat.SKILL), _hard_to_read(target)])
    feinter.table.decide(feinter.id, fooled)
    if fooled:
        target.gain(FEINTED, feinter.next_turn_ends(), source=feinter)


def _hard_to_read(target: SrdCreature) -> Modifier:
    if (target.sheet.intelligence or 0) <= _ANIMAL_INTELLIGENCE:
        return Modifier("animal Intelligence", -8)
    return Modifier("not a humanoid", 0 if target.sheet.is_humanoid else -4)
