"""The rulings of Sagas, and the numbers that a designer may want to turn."""

from typing import Annotated

from pydantic import Field

from tussle.core.fields import Count, Flag, Number, between
from tussle.rulesets.d20.cmb.options import CmbOptions
from tussle.rulesets.d20.sheet import restated


class SagasOptions(CmbOptions):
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
    counterattacks: Flag = Field(True, description="A failed maneuver gives its target an attack of opportunity.")
    counterattack_when_freed: Flag = Field(
        True, description="A target that is freed by a failed `maintain` gets that attack too."
    )
    failed_follow_up_ends_hold: Flag = Field(
        False,
        description="On, failing a Choke Hold, Drag, Pin, Slam, Submission Hold or Tie Up frees the target.",
    )
    grapple_hampers_maneuvers: Flag = Field(
        True,
        description="In a grapple, maneuvers have Disadvantage as attacks do, and a Choke, a Disarm or a Trip takes a "
        "full round. Off, that is true only of a plain attack.",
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
    cover_bonus: Number = Field(
        5, description="Stand-in, from Saga Edition: added to General Defense by a low obstacle or a wall's corner."
    )
    moving_provokes: Flag = Field(
        False, description="Leaving a threatened square is only reported. On, it provokes attacks of opportunity."
    )
    diagonal_cost: Annotated[int, between(1, 2)] = Field(2, description="Squares of movement for a diagonal step.")
    prone_modifier: Number = restated(CmbOptions, "prone_modifier", 5)
    # The text's numbers
    stunned_bonus: Number = restated(CmbOptions, "stunned_bonus", 10)
    unarmed_bonus: Number = Field(5, description="Added to Choke, Choke Hold and Disarm when holding no weapon.")
    full_hands_penalty: Number = restated(CmbOptions, "full_hands_penalty", 5)
    crush_margin: Count = Field(10, description="The margin of `maintain` at which Crush deals full damage.")
    choke_hold_defense: Number = Field(5, description="Added to CMD against escapes from a Choke Hold.")
    drag_margin: Count = Field(10, description="The margin at which a Drag goes at full speed.")
    slam_penalty: Number = Field(5, description="Comes off the Slam check.")
    submission_penalty: Number = Field(2, description="Comes off `maintain` for each round of a Submission Hold.")
    tie_up_penalty: Number = Field(5, description="Comes off the Tie Up check.")
    chain_penalty: Number = restated(CmbOptions, "chain_penalty", 5)
    whip_penalty: Number = restated(CmbOptions, "whip_penalty", 5)
