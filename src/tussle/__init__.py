"""Tabletop combat maneuvers: what is legal, how likely it is, and what happened.

The names here are the public API. Everything in the subpackages is internal.
"""

from tussle.errors import BadInput, Conflict, Refused, StorageError, TussleError
from tussle.fight.exact import CommandOdds, Odds, Outcome
from tussle.fight.menu import Offer
from tussle.fight.prompts import Prompt
from tussle.fight.running import Fight, Report
from tussle.fight.starting import load, odds

__all__ = [
    "BadInput",
    "CommandOdds",
    "Conflict",
    "Fight",
    "Odds",
    "Offer",
    "Outcome",
    "Prompt",
    "Refused",
    "Report",
    "StorageError",
    "TussleError",
    "load",
    "odds",
]
