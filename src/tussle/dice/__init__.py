"""Dice: their notation, rolling them, and their exact distributions."""

from tussle.dice.distribution import Distribution, distribution
from tussle.dice.notation import parse_dice
from tussle.dice.pools import Dice, Pool

__all__ = ["Dice", "Distribution", "Pool", "distribution", "parse_dice"]
