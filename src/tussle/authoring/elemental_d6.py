"""The purchases, rolls and conditions of `elemental-d6`."""

from tussle.rulesets.elemental_d6.attacks import choose_attack, roll_scores
from tussle.rulesets.elemental_d6.conditions import GRAPPLE, ROOTED
from tussle.rulesets.elemental_d6.purchases import Maneuver, purchase

__all__ = ["GRAPPLE", "ROOTED", "Maneuver", "choose_attack", "purchase", "roll_scores"]
