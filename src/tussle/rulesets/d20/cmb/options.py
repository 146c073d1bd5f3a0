"""The numbers of the shared maneuvers, with Pathfinder's as the defaults."""

from pydantic import Field

from tussle.core.fields import Count, Flag, Number, Positive
from tussle.rulesets.d20.sheet import D20Options


class CmbOptions(D20Options):
    pinned_is_immobilized: Flag = Field(
        False, description="On, a pinned creature counts as immobilized, so maneuvers against it need no roll."
    )
    overrun_uses_movement: Flag = Field(
        True,
        description="An Overrun is part of a move or a charge, and uses its movement. "
        "Off, getting past a target in reach comes with the standard action.",
    )
    stunned_bonus: Number = Field(4, description="Added to a maneuver against a stunned target.")
    margin_step: Positive = Field(5, description="The margin that earns one more square, round or step of a maneuver.")
    extra_leg_bonus: Number = Field(2, description="Added to CMD against Trip and Overrun for each leg past two.")
    hold_bonus: Number = Field(5, description="Added to a holder's grapple checks from the turn after it took hold.")
    full_hands_penalty: Number = Field(4, description="Comes off a humanoid's grapple checks without two free hands.")
    hazard_escape_bonus: Number = Field(4, description="Added to the free escape of a target dragged to a hazard.")
    disarm_margin: Count = Field(10, description="The margin at which a Disarm empties both hands.")
    disarm_backfire: Count = Field(10, description="Fail a Disarm by this much, and you drop your own weapon.")
    overrun_margin: Count = Field(5, description="The margin at which an Overrun knocks prone.")
    chain_penalty: Number = Field(4, description="Comes off a push for each creature beyond the first.")
    fastened_bonus: Number = Field(5, description="Added to CMD against the theft of a fastened item.")
    whip_penalty: Number = Field(4, description="Comes off a Steal with a whip.")
    trip_backfire: Count = Field(10, description="Fail a Trip by this much, and you fall instead.")
