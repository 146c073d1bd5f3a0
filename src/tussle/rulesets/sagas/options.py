"""The rulings of Sagas, and the numbers that a designer may want to turn."""

from typing import Annotated

from pydantic import Field

from tussle.core.fields import Count, Flag, Number, Positive, between
from tussle.rulesets.d20.sheet import D20Options


class SagasOptions(D20Options):
    # Readings of the text
    heading_abilities: Flag = Field(
        True,
        description="A maneuver rolls with the ability in its heading, the better of two. "
        "Off, all use the formula's Strength.",
    )
    ties_always_succeed: Flag = Field(
        False,
        description="The general rule lets a tie succeed, but Trip and Submission Hold must exceed CMD. "
        "On, they too succeed on a tie.",
    )
    pinned_is_immobilized: Flag = Field(
        False,
        description="On, a pinned creature counts as immobilized, so maneuvers against it need no roll.",
    )
    counterattacks: Flag = Field(True, description="A failed maneuver gives its target an attack of opportunity.")
    counterattack_when_freed: Flag = Field(
        True, description="A target that is freed by a failed `maintain` gets that attack too."
    )
    failed_follow_up_ends_hold: Flag = Field(
        False,
        description="On, failing a Choke Hold, Drag, Pin, Slam, Submission Hold or Tie Up frees the target.",
    )
    slam_steps_unarmed_die: Flag = Field(
        False, description="On, a Slam's margin steps up the unarmed die as well as the added d6s."
    )
    chained_shove_hurts: Flag = Field(
        True, description="Each further creature that a Shove pushes takes half damage too."
    )
    # Stand-ins for rules on other pages of the game
    choking_steps: Count = Field(1, description="Steps down the condition track as a choking creature's turn starts.")
    track_lowers_threshold: Flag = Field(
        False,
        description="On, the condition track's penalty comes off the damage threshold as well as the defences.",
    )
    diagonal_cost: Annotated[int, between(1, 2)] = Field(2, description="Squares of movement for a diagonal step.")
    prone_modifier: Number = Field(
        5,
        description="Comes off a prone creature's melee attacks and maneuvers, and is added to those against it.",
    )
    # The text's numbers
    stunned_bonus: Number = Field(10, description="Added to a maneuver against a stunned target.")
    unarmed_bonus: Number = Field(5, description="Added to Choke, Choke Hold and Disarm when holding no weapon.")
    margin_step: Positive = Field(
        5,
        description="The margin that earns a square of Shove or Throw, a round of Dirty Trick, or a Slam die step.",
    )
    hold_bonus: Number = Field(5, description="Added to a holder's grapple checks from the turn after the grab.")
    full_hands_penalty: Number = Field(5, description="Comes off a humanoid's grapple checks without two free hands.")
    crush_margin: Count = Field(10, description="The margin of `maintain` at which Crush deals full damage.")
    choke_hold_defense: Number = Field(5, description="Added to CMD against escapes from a Choke Hold.")
    drag_margin: Count = Field(10, description="The margin at which a Drag goes at full speed.")
    hazard_escape_bonus: Number = Field(4, description="Added to the free escape of a target dragged to a hazard.")
    slam_penalty: Number = Field(5, description="Comes off the Slam check.")
    submission_penalty: Number = Field(2, description="Comes off `maintain` for each round of a Submission Hold.")
    tie_up_penalty: Number = Field(5, description="Comes off the Tie Up check.")
    disarm_margin: Count = Field(10, description="The margin at which a Disarm empties both hands.")
    disarm_backfire: Count = Field(10, description="Fail a Disarm by this much, and you drop your own weapon.")
    overrun_margin: Count = Field(5, description="The margin at which an Overrun knocks prone and adds a die.")
    chain_penalty: Number = Field(5, description="Comes off a Shove for each creature pushed beyond the first.")
    fastened_bonus: Number = Field(5, description="Added to CMD against the theft of a fastened item.")
    whip_penalty: Number = Field(5, description="Comes off a Steal with a whip.")
    trip_backfire: Count = Field(10, description="Fail a Trip by this much, and you fall instead.")
