"""The grapple bonus and the special size modifier as a sheet gives them, before any condition."""

from functools import cache

from tussle.core.modifiers import Modifier, total
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d35.options import D35Options
from tussle.rulesets.d35.sheet import IMPROVED_GRAPPLE, D35Sheet

_by_the_book = cache(D35Options)


def formula_grapple(sheet: D35Sheet) -> int:
    """The textbook grapple bonus, whatever the sheet prints."""
    return total(grapple_parts(sheet, _by_the_book()))


def grapple_parts(sheet: D35Sheet, options: D35Options) -> list[Modifier]:
    return [
        Modifier("base attack", sheet.bab),
        Modifier(Ability.STR.value, sheet.modifier(Ability.STR)),
        bulk(sheet, options),
        Modifier(IMPROVED_GRAPPLE, options.feat_bonus * sheet.knows(IMPROVED_GRAPPLE), "feat_bonus"),
    ]


def bulk(sheet: D35Sheet, options: D35Options) -> Modifier:
    """The special size modifier, which favours the big."""
    return Modifier("size", options.size_step * sheet.size, "size_step")
