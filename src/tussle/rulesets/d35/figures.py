"""The numbers on a 3.5 card."""

from collections.abc import Iterator

from tussle.core.figures import Figure, Heading, sum_of
from tussle.core.modifiers import total
from tussle.rulesets.d20.srd.figures import srd_figures
from tussle.rulesets.d35.creature import D35Creature


def figures(creature: D35Creature) -> Iterator[Figure]:
    yield from srd_figures(creature)
    terms = creature.ruleset.stacking.apply(creature.grapple_bonus())
    yield Figure(Heading.ATTACKS, "Grapple", f"{total(terms):+}", sum_of(terms))
