"""The numbers on a Pathfinder card."""

from collections.abc import Iterator

from tussle.core.figures import Figure
from tussle.rulesets.d20.figures import maneuver_figures
from tussle.rulesets.d20.srd.figures import srd_figures
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.sheet import Maneuver


def figures(creature: Pf1Creature) -> Iterator[Figure]:
    yield from srd_figures(creature)
    yield from maneuver_figures(creature, "CMB", list(Maneuver))
