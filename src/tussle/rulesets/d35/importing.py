"""Reading stat blocks for 3.5."""

from tussle.core.importing import Edition, ImportTarget
from tussle.core.modifiers import total
from tussle.core.profiles import Profile
from tussle.core.stats import Occasion
from tussle.rulesets.d20.importing import legs_from_cmd, legs_unknown
from tussle.rulesets.d35.formulas import grapple_formula


def _grapple_bonus(profile: Profile) -> int:
    feats = profile.standing_modifiers(["grapple"], Occasion(profile.sheet, profile.options))
    return total([*grapple_formula(profile), *feats])


IMPORTING = ImportTarget(
    Edition.D35,
    {Edition.D35: (legs_unknown,), Edition.PATHFINDER: (legs_unknown, legs_from_cmd)},
    {"grapple": ("grapple bonus", _grapple_bonus)},
)
