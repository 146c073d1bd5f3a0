"""The post's numbers, and the rulings that a table might make otherwise."""

from typing import Annotated, Literal, get_args

from tussle.authoring import Count, Field, Flag, Number, Options, word

CheckWhen = Literal["if-acted", "always", "never"]


class CaptureOptions(Options):
    # Readings of the post
    nonlethal_imperils: Flag = Field(True, description="Nonlethal damage counts toward being imperiled.")
    capture_is_an_attack: Flag = Field(
        False, description="On, a capture can be any one attack of a full attack, rather than a standard action."
    )
    capture_after_failed_disarm: Flag = Field(
        False, description="On, a disarm that fails also lets a capture follow as a move action."
    )
    capture_shot_provokes: Flag = Field(True, description="A capture with a ranged weapon provokes, as a shot does.")
    dr_lowers_capture_dc: Flag = Field(
        True, description="Damage reduction comes off the damage that sets the DC, unless the method is deadly."
    )
    capture_from_old_pin: Flag = Field(
        False, description="On, a pin kept from an earlier turn also allows a capture, as a standard action."
    )
    any_weapon_from_pin: Flag = Field(
        False, description="On, a pinner may capture even with a weapon that is too big for the host's grapples."
    )
    capture_penalty_for_outsiders: Flag = Field(
        False, description="On, `capture_grapple_penalty` also applies when only the target is in a grapple."
    )
    captor_brings_captive: Flag = Field(True, description="A captor that walks takes its captive along.")
    hazards_end_capture: Flag = Field(True, description="A hazard is a precarious position, which no captor can enter.")
    captive_spares_captor: Flag = Field(
        True, description="A captive makes no attack of opportunity against its captor."
    )
    coup_ends_capture: Flag = Field(True, description="A captor's coup de grace ends its capture, whatever the result.")
    defiance_check: Annotated[CheckWhen, word("time for the check", get_args(CheckWhen))] = Field(
        "if-acted",
        description="When a defied captor must win opposed initiative to strike: `if-acted` in this round, "
        "`always` or `never`.",
    )
    captive_initiative_penalty: Count = Field(
        4, description="Comes off a captive's opposed initiative. The post halves this penalty, but never gives it."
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
    capture_dc: Number = Field(10, description="Added to the damage for the Reflex save against a capture.")
    capture_unarmed_bonus: Number = Field(4, description="Added to that DC when you threaten an unarmed target.")
    capture_grapple_penalty: Number = Field(5, description="Comes off the attack roll of a capture in a grapple.")
    animal_intelligence: Count = Field(2, description="The highest Intelligence that needs a check to see the danger.")
    danger_dc: Number = Field(10, description="The DC of that Wisdom check.")
    deathblow_dc: Number = Field(5, description="Added to the damage for the Fortitude save against a deathblow.")
