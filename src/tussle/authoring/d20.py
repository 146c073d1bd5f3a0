"""The moments, steps and conditions of the d20 games: `sagas`, `d35` and `pf1`."""

from tussle.rulesets.d20.cmb.grappling import grapple_check
from tussle.rulesets.d20.conditions import BLINDED, ENTANGLED, FLAT_FOOTED, GRAPPLE, IMMOBILIZED, SHAKEN, SICKENED
from tussle.rulesets.d20.hooks import (
    has_grappled,
    has_hit,
    has_knocked_down,
    has_walked,
    immunity,
    may_answer,
    opportunities_in_a_round,
    provokes_by,
    set_out,
    takes_an_opportunity,
)
from tussle.rulesets.d20.srd.hooks import threatens_squares
from tussle.rulesets.d20.srd.wounds import reduction_against

__all__ = [
    "BLINDED",
    "ENTANGLED",
    "FLAT_FOOTED",
    "GRAPPLE",
    "IMMOBILIZED",
    "SHAKEN",
    "SICKENED",
    "grapple_check",
    "has_grappled",
    "has_hit",
    "has_knocked_down",
    "has_walked",
    "immunity",
    "may_answer",
    "opportunities_in_a_round",
    "provokes_by",
    "reduction_against",
    "set_out",
    "takes_an_opportunity",
    "threatens_squares",
]
