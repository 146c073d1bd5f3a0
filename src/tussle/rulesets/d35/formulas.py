"""The grapple bonus and the special size modifier as a sheet gives them, before any condition or feat's bonus."""

from tussle.core.modifiers import Modifier
from tussle.core.profiles import Profile
from tussle.rulesets.d20.sheet import Ability


def grapple_formula(profile: Profile) -> list[Modifier]:
    return [Modifier("base attack", profile.sheet.bab), profile.sheet.ability_modifiers[Ability.STR], bulk(profile)]


def bulk(profile: Profile) -> Modifier:
    """The special size modifier, which favours the big."""
    return Modifier("size", profile.options.size_step * profile.sheet.size, "size_step")
