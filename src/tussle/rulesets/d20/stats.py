"""What can be modified in every d20 game, and which of its bonuses add up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum

from tussle.core.modifiers import Modifier
from tussle.core.stats import STATISTICS, Stacking, Statistic


class Stat(StrEnum):
    """The narrower statistics of the d20 games."""

    ATTACK = "to-hit"
    DAMAGE = "weapon-damage"
    DEFENSE = "ac"
    MELEE_DEFENSE = "melee-ac"
    DEXTERITY = "dex-modifier"
    ABILITY_CHECK = "ability-check"
    SKILL = "skill"
    PHYSICAL_SKILL = "physical-skill"
    PERCEPTION = "perception"
    INITIATIVE = "initiative"
    SAVE = "save"


D20_STATISTICS = (
    *STATISTICS,
    Statistic("str", "The Strength score.", field="strength"),
    Statistic("dex", "The Dexterity score.", field="dexterity"),
    Statistic("con", "The Constitution score. Hit points stay as they are.", field="constitution"),
    Statistic("wis", "The Wisdom score.", field="wisdom"),
    Statistic("bab", "Base attack.", field="bab"),
    Statistic(Stat.ATTACK.value, "Attack rolls, and the maneuver checks that count as those."),
    Statistic(Stat.DAMAGE.value, "Damage with weapons or the body, but not with an effect."),
    Statistic(Stat.DEFENSE.value, "The defence against attacks."),
    Statistic(Stat.MELEE_DEFENSE.value, "The same, against melee attacks alone."),
    Statistic(Stat.DEXTERITY.value, "The Dexterity modifier, but not the score."),
    Statistic(Stat.ABILITY_CHECK.value, "Checks of an ability alone."),
    Statistic(Stat.SKILL.value, "Skill checks."),
    Statistic(Stat.PHYSICAL_SKILL.value, "Checks of the skills that go by Strength or Dexterity."),
    Statistic(Stat.PERCEPTION.value, "Perception checks."),
    Statistic(Stat.INITIATIVE.value, "Initiative."),
)

TO_HIT = ("attack", Stat.ATTACK, "roll")
"""All that an attack roll takes."""
TO_DAMAGE = (Stat.DAMAGE, "damage")
"""All that a weapon's damage takes."""

STACKING = Stacking(
    types=(
        *("alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement", "inherent"),
        *("insight", "luck", "monk", "morale", "natural", "profane", "racial", "resistance", "sacred", "shield"),
        *("size", "trait", "untyped"),
    ),
    cumulative=("circumstance", "dodge", "untyped"),
)

WORN = ("armor", "shield", "natural")
"""The types of bonus to a defence that do not help against a maneuver."""


def d20_statistics(*own: Statistic, skills: Sequence[str], saves: Sequence[str]) -> list[Statistic]:
    """Those of one game, in which a bonus can be narrowed to one of these skills or saves."""
    variants = {Stat.SKILL.value: skills, Stat.SAVE.value: saves}
    return [*(replace(one, variants=variants.get(one.name, ())) for one in D20_STATISTICS), *own]


def toward_a_defense(modifiers: Iterable[Modifier], *, off_guard: bool, ignoring: Sequence[str] = ()) -> list[Modifier]:
    """Those that count toward a defence. Dodge bonuses go with Dexterity, and penalties always count."""
    lost = (*ignoring, "dodge") if off_guard else ignoring
    return [one for one in modifiers if one.value < 0 or one.type not in lost]
