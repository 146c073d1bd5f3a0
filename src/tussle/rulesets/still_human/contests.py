"""Rolls of an attribute: two creatures' against each other, or one's Quickness alone."""

from collections.abc import Callable, Sequence

from tussle.core.hooks import Step
from tussle.core.modifiers import Modifier
from tussle.core.named_modifiers import in_a_contest
from tussle.core.rolls import Roll
from tussle.core.stats import Matchup
from tussle.errors import Evident
from tussle.rulesets.still_human.conditions import DEFENSELESS
from tussle.rulesets.still_human.fighter import Fighter
from tussle.spelling import slug

CONTEST_DICE = "your d100, then the target's"


@Step
def contest_roll(side: Fighter, label: str, modifiers: Sequence[Modifier]) -> Roll:
    """One side's roll in a contest."""
    return side.roll(label, side.options.contest_die, modifiers)


def wins_contest(
    starter: Fighter, other: Fighter, label: str, modifiers: Callable[[Fighter, Fighter], Sequence[Modifier]]
) -> bool:
    """Whether the starter wins. `modifiers` gives what a side adds to its die, given that side and its opponent."""
    table, options = starter.table, starter.options
    if other.has(DEFENSELESS) and options.defenseless_lose_contests:
        table.note(Evident(f"{other} is defenseless, and cannot resist."))
        won = True
    else:
        with Matchup(starter, other, maneuver=slug(label)):
            mine = [*modifiers(starter, other), *starter.hindrances, *in_a_contest(starter, resisting=False)]
            theirs = [*modifiers(other, starter), *other.hindrances, *in_a_contest(other, resisting=True)]
        margin = table.contest(contest_roll(starter, label, mine), contest_roll(other, "to resist", theirs))
        won = margin.reaches(0 if options.contest_ties_succeed else 1)
        table.note(lambda: f"{starter if won else other} wins {_by(margin)}.")
    table.decide(starter.id, won)
    return won


def _by(margin: Roll) -> str:
    return f"by {abs(margin.total)}" if margin.total else "on a tie"


def better(*attributes: Modifier) -> Modifier:
    return max(attributes, key=lambda attribute: attribute.value)


def roll_quickness(fighter: Fighter, label: str) -> Roll:
    modifiers = [Modifier("Quickness", fighter.sheet.quickness), *fighter.use_modifiers("check", "roll")]
    return fighter.roll(label, fighter.options.quickness_die, modifiers)


def initiative(fighter: Fighter) -> int:
    return roll_quickness(fighter, "initiative").total
