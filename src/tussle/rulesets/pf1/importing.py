"""Reading stat blocks for Pathfinder."""

from tussle.core.importing import Edition, ImportTarget
from tussle.core.modifiers import total
from tussle.rulesets.d20.importing import legs_unknown
from tussle.rulesets.pf1.formulas import cmb_formula, cmd_formula

IMPORTING = ImportTarget(
    Edition.PATHFINDER,
    {Edition.PATHFINDER: (), Edition.D35: (legs_unknown,)},
    {
        "cmb": ("CMB", lambda profile: total(cmb_formula(profile))),
        "cmd": ("CMD", lambda profile: total(cmd_formula(profile))),
    },
)
