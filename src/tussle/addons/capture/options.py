"""The post's numbers, and the rulings that a table might make otherwise."""

from typing import Annotated, Literal, cast, get_args

from tussle.authoring import Count, Creature, Field, Flag, Number, Options, word

CheckWhen = Literal["if-acted", "always", "never"]


class CaptureOptions(Options):
    # Rulings
    waiting_defies: Flag = Field(True, description="Ruling: a captive's `delay` or `ready` is defiance.")
    opportunity_defies: Flag = Field(True, description="Ruling: a captive's attack of opportunity is defiance.")
    one_check_a_turn: Flag = Field(
        True,
        description="Ruling: a captor's initiative check stands until the captive's next turn. "
        "Off, it is rolled for each command.",
    )
    capture_is_an_attack: Flag = Field(
        False, description="Ruling: a capture is a standard action. On, it can be any one attack of a full attack."
    )
    capture_after_failed_disarm: Flag = Field(
        False, description="Ruling: a disarm must succeed for a capture to follow as a move action. On, it need not."
    )
    capture_shot_provokes: Flag = Field(
        True, description="Ruling: a capture with a ranged weapon provokes, as a shot does."
    )
    dr_lowers_capture_dc: Flag = Field(
        True, description="Ruling: damage reduction comes off the damage that sets the DC, unless the method is deadly."
    )
    capture_from_old_pin: Flag = Field(
        False,
        description="Ruling: the pin must be of this turn. On, an older one allows a capture as a standard action.",
    )
    any_weapon_from_pin: Flag = Field(
        False, description="Ruling: a pinner's weapon must be small enough for the host's grapples. On, any will do."
    )
    capture_penalty_for_outsiders: Flag = Field(
        False, description="Ruling: only a captor in a grapple takes its penalty. On, a target in one is enough."
    )
    captor_brings_captive: Flag = Field(
        True, description="Ruling: a captor that walks takes its captive along, if that can follow."
    )
    hazards_end_capture: Flag = Field(
        True, description="Ruling: a hazard is a precarious position, which no captor can enter."
    )
    captive_spares_captor: Flag = Field(
        True, description="Ruling: a captive makes no attack of opportunity against its captor."
    )
    coup_ends_capture: Flag = Field(
        True, description="Ruling: a captor's coup de grace ends its capture, whatever the result."
    )
    defiance_check: Annotated[CheckWhen, word("time for the check", get_args(CheckWhen))] = Field(
        "if-acted",
        description="Ruling: when a defied captor must win opposed initiative to strike: `if-acted` in this round, "
        "`always` or `never`.",
    )
    captive_initiative_penalty: Count = Field(
        4,
        description="Ruling: a captive's penalty on opposed initiative, which the post halves but never gives.",
    )
    # The post's numbers
    trained_captive_percent: Count = Field(
        50, description="How much of that penalty is left with Improved Unarmed Strike, rounded down."
    )
    imperiled_percent: Count = Field(20, description="Imperiled at this share of maximum hit points, or less.")
    imperiled_below: Count = Field(10, description="Imperiled with fewer hit points than this.")
    frail_maximum: Count = Field(
        10, description="A creature whose maximum is no more than this is imperiled if, and only if, it is hurt."
    )
    nonlethal_imperils: Flag = Field(True, description="Nonlethal damage counts toward being imperiled.")
    capture_dc: Number = Field(10, description="Added to the damage for the Reflex save against a capture.")
    capture_unarmed_bonus: Number = Field(4, description="Added to that DC when you threaten an unarmed target.")
    capture_grapple_penalty: Number = Field(5, description="Comes off the attack roll of a capture in a grapple.")
    animal_intelligence: Count = Field(
        2, description="The highest Intelligence of an animal, which needs a check to see the danger."
    )
    danger_dc: Number = Field(10, description="The DC of that Wisdom check.")
    deathblow_dc: Number = Field(5, description="Added to the damage for the Fortitude save against a deathblow.")


def rules_of(creature: Creature) -> CaptureOptions:
    """The add-on's part of its `options`."""
    return cast("CaptureOptions", creature.options)
