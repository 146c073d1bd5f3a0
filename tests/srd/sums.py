"""Reading the log of a d20 game."""

from tussle.catalog import find_ruleset
from tussle.core.profiles import Profile


def rolls(arena, commands):
    """The rolls that the last command makes."""
    return [event for event in arena.fight().run(commands)[-1].events if event["type"] == "rolled"]


def sums(arena, commands, index=0):
    """What one of the last command's rolls adds to its die, and the number that it is against."""
    roll = rolls(arena, commands)[index]
    return tuple(sum(part["value"] for part in roll[parts]) for parts in ("modifiers", "difficulty"))


def offers(arena, action):
    """The legal lines that the menu has for an action."""
    return [offer.command for offer in arena.fight().actions() if offer.action == action and offer.legal]


def by_formula(game, total, fields):
    """What an importer checks a printed total against."""
    ruleset = find_ruleset(game)
    sheet = ruleset.sheet.model_validate({"id": "x", "hp": 1, **fields})
    return ruleset.importing.formulas[total][1](Profile(ruleset, ruleset.options(), sheet))
