"""The public API for writing a maneuver, a condition or a whole add-on. See docs/addons.md.

What is named here, and the members of it that the page lists, keep working from release to release.
"""

from pydantic import Field

from tussle.core.actions import ALLY, FOE, HELD, Aim, Command, Interruption, action
from tussle.core.addons import Addon
from tussle.core.choices import Choice, Kind
from tussle.core.conditions import DOWN, Condition, HoldKind
from tussle.core.creature import Creature
from tussle.core.fields import Count, Flag, Form, Number, Options
from tussle.core.modifiers import Modifier
from tussle.dice import parse_dice
from tussle.errors import Refused
from tussle.rulesets.common.economy import FREE, FULL_ROUND, MOVE, STANDARD, SWIFT
from tussle.rulesets.common.requirements import has_a_free_hand, in_reach
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.check import CmbCreature, maneuver_check
from tussle.rulesets.d20.conditions import PRONE, Stat
from tussle.rulesets.d20.requirements import at_most_one_size_larger

__all__ = [
    "ALLY",
    "COUNTER",
    "DOWN",
    "FOE",
    "FREE",
    "FULL_ROUND",
    "HELD",
    "MOVE",
    "PRONE",
    "STANDARD",
    "SWIFT",
    "Addon",
    "Aim",
    "Choice",
    "CmbCreature",
    "Command",
    "Condition",
    "Count",
    "Creature",
    "Field",
    "Flag",
    "Form",
    "HoldKind",
    "Interruption",
    "Kind",
    "Modifier",
    "Number",
    "Options",
    "Refused",
    "Stat",
    "action",
    "at_most_one_size_larger",
    "has_a_free_hand",
    "in_reach",
    "maneuver_check",
    "parse_dice",
]
