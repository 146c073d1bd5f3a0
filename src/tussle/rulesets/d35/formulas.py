"""The grapple bonus as a sheet gives it, before any condition."""

from functools import cache

from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d35.options import D35Options
from tussle.rulesets.d35.sheet import IMPROVED_GRAPPLE, D35Sheet
from tussle.spelling import slug

_by_the_book = cache(D35Options)


def formula_grapple(sheet: D35Sheet) -> int:
    """The textbook grapple bonus, whatever the sheet prints."""
    options = _by_the_book()
    feat = options.improved_bonus * (slug(IMPROVED_GRAPPLE) in sheet.feat_slugs)
    return sheet.bab + sheet.modifier(Ability.STR) + options.size_step * sheet.size + feat
