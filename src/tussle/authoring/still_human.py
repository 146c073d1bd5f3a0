"""The rolls and conditions of `still-human`."""

from tussle.rulesets.still_human.blows import Guard, attack_roll, declare_guard, parry_bonus
from tussle.rulesets.still_human.conditions import DEFENSELESS, EXPOSED, GRABBED, HOLD, TAUNTED
from tussle.rulesets.still_human.contests import contest_roll, wins_contest
from tussle.rulesets.still_human.restraint import free_to_attack

__all__ = [
    "DEFENSELESS",
    "EXPOSED",
    "GRABBED",
    "HOLD",
    "TAUNTED",
    "Guard",
    "attack_roll",
    "contest_roll",
    "declare_guard",
    "free_to_attack",
    "parry_bonus",
    "wins_contest",
]
