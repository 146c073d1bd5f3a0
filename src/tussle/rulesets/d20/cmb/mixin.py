"""`CmbCreature`, for add-ons that take part in maneuvers through the methods of a creature rather than by traits."""

from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Self, cast

from tussle.core.ruleset import Ruleset, subclass
from tussle.rulesets.d20.cmb.maneuvers import Maneuvers
from tussle.rulesets.d20.creature import D20Creature


class CmbCreature(D20Creature):
    """The rules use its own copy of each member of the game's `Maneuvers`, so a subclass can override any."""

    @cached_property
    def maneuvers(self) -> Maneuvers[Self]:
        return cast("Maneuvers[Self]", self)

    @cached_property
    def _by_the_rules(self) -> Maneuvers[Self]:
        return type(self).maneuver_rules(self)


for _name in vars(Maneuvers):
    if not _name.startswith("_"):
        setattr(CmbCreature, _name, property(attrgetter(f"_by_the_rules.{_name}")))


def with_cmb_creatures(ruleset: Ruleset) -> Ruleset:
    """Under any add-on, the creatures of a game with CMB are of that class."""
    if issubclass(ruleset.creature, CmbCreature):
        return ruleset
    return replace(ruleset, creature=subclass(CmbCreature, ruleset.creature))
