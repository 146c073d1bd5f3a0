"""The rulings of 3.5, and the numbers that a designer may want to turn."""

from typing import Annotated

from pydantic import Field

from tussle.core.fields import Count, Flag, Number, Positive, between
from tussle.rulesets.d20.srd.sheet import SrdOptions

Percent = Annotated[int, between(0, 100)]


class D35Options(SrdOptions):
    # Readings of the text
    pin_lingers: Flag = Field(
        False,
        description="A pin's one round ends as the pinner's next turn starts. On, it lasts to the end of that turn, "
        "which leaves time to move a pinned opponent.",
    )
    improved_disarm_is_safe: Flag = Field(
        False,
        description="As the special attack is written, any failed disarm allows a try in return. On, as the feat's "
        "own entry adds, Improved Disarm denies it.",
    )
    pin_zeroes_dexterity: Flag = Field(
        False, description="A pinned creature loses its Dexterity bonus. On, its Dexterity counts as 0."
    )
    holder_may_release: Flag = Field(
        False, description="Only a pinner can end a grapple without escaping. On, so can whoever started it."
    )
    # The text's numbers
    feat_bonus: Number = Field(4, description="What each of the six Improved feats adds.")
    size_step: Number = Field(4, description="What each size category is worth in an opposed roll.")
    stability_bonus: Number = Field(4, description="Against a bull rush, overrun or trip, for more than two legs.")
    margin_step: Positive = Field(5, description="The margin for each further square of a bull rush.")
    stray_chance: Percent = Field(25, description="That a bystander's attack in a bull rush strikes the wrong one.")
    heft_modifier: Number = Field(4, description="To disarm and sunder: for a two-handed weapon, against a light one.")
    loose_grip_penalty: Number = Field(4, description="Comes off the roll to keep what is not a wielded melee weapon.")
    snatch_modifier: Number = Field(4, description="Helps to snatch a loose item, and to keep a well secured one.")
    locked_bonus: Number = Field(10, description="Added to the roll to keep a weapon that is tagged `locked`.")
    grapple_attack_penalty: Number = Field(4, description="Comes off attacks within a grapple.")
    lethal_grapple_penalty: Number = Field(4, description="Comes off the grapple check to deal lethal damage.")
    pinned_penalty: Number = Field(4, description="Comes off a pinned creature's AC, except against its pinner.")
    move_pinned_bonus: Number = Field(4, description="Added to the check to move a lone pinned opponent.")
    most_grapplers: Positive = Field(4, description="How many creatures of its own size can grapple one.")
    dead_at: Annotated[int, between(-1000, -1)] = Field(-10, description="The hit points at which a creature dies.")
    stabilize_chance: Percent = Field(10, description="That a dying creature becomes stable in a round.")
    massive_damage: Count = Field(50, description="A hit of this much calls for a save against death. 0 is never.")
    massive_damage_dc: Count = Field(15, description="The DC of that Fortitude save.")
