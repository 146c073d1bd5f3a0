"""Our stand-in for the basic rolls of Still Human, its rulings, and the numbers that a designer may want to turn."""

from typing import Annotated, Literal, get_args

from pydantic import Field, PlainValidator

from tussle.core.fields import Count, Flag, Number, Options, Positive, between, read_text, word
from tussle.dice import Dice, parse_dice
from tussle.errors import BadInput


def _read_die(value: object) -> Dice:
    """Dice, or just the sides of one: `20`, `d20` and `1d20` are the same."""
    text = read_text(value)
    dice = parse_dice(f"d{text}" if text.isdecimal() else text)
    if not dice.pools:
        raise BadInput("expected something to roll, such as d10")
    return dice


Die = Annotated[Dice, PlainValidator(_read_die)]
Attribute = Literal["better", "body", "quickness"]
_D100 = Dice.of(1, 100)


class StillHumanOptions(Options):
    # Stand-ins for the basic rules, which we could not find
    cover_bonus: Count = Field(2, description="Stand-in: added to the defence by a low obstacle or a wall's corner.")
    attack_die: Die = Field(
        Dice.of(1, 10), description="Stand-in: added to the AP spent on an attack. The text speaks of a natural 10."
    )
    attack_ties_hit: Flag = Field(
        True, description="Stand-in: an attack need only reach the defence. Off, it must exceed it."
    )
    contest_die: Die = Field(
        _D100, description="Stand-in: each side's die in a contest. The text's bonuses of 20 suit a d100."
    )
    contest_ties_succeed: Flag = Field(
        False, description="Stand-in: whoever starts a contest must score higher, as in Taunt. On, a tie will do."
    )
    contest_attribute: Annotated[Attribute, word("attribute", get_args(Attribute))] = Field(
        "better",
        description="Stand-in: where the text offers Body or Quickness, the `better`; or always `body` or `quickness`.",
    )
    quickness_die: Die = Field(
        _D100, description="Stand-in: the die for Quickness alone, in initiative and after a failed grab."
    )
    meters_per_square: Positive = Field(
        1, description="Stand-in: the text measures a Charge and a Push in metres, and the map is in squares."
    )
    diagonal_cost: Annotated[int, between(1, 2)] = Field(
        1, description="Stand-in: squares of movement for a diagonal step."
    )
    fresh_ap_to_parry: Flag = Field(
        False,
        description="Stand-in: one pool pays for a round's attacks and parries. On, it refills as a turn ends too.",
    )
    down_at: Number = Field(0, description="Stand-in: the hit points at which a creature is down.")
    shields_are_passive: Flag = Field(
        True, description="Stand-in: a held shield adds to passive defence. Off, it adds only to a parry."
    )
    prone_can_move: Flag = Field(False, description="Stand-in: a prone creature must stand before it moves. On, not.")
    grabbed_can_move: Flag = Field(
        False, description="Stand-in: a grabbed creature stays put. On, it can walk out of the hold."
    )
    hold_takes_a_hand: Flag = Field(
        True, description="Stand-in: the free hand that a grab needs stays busy. Off, it is free again."
    )
    defenseless_lose_contests: Flag = Field(
        True, description="Stand-in: having no defence, it loses a contest without a roll. Off, it rolls as usual."
    )
    prone_penalty: Count = Field(0, description="Stand-in: comes off a prone creature's attacks and contests.")
    grabbed_penalty: Count = Field(0, description="Stand-in: comes off a grabbed creature's attacks and contests.")

    # From other pages of the game
    strength_divisor: Positive = Field(5, description="Melee damage adds the Strength bonus divided by this.")
    top_face_hits: Flag = Field(True, description="The attack die's highest face hits whatever the defence.")
    critical_die: Die = Field(_D100, description="Rolled on a critical hit, for the game master to look up.")
    # Rulings
    crush_full_strength: Flag = Field(
        True, description="Ruling: Crushing adds the whole Strength bonus, as written. Off, melee's usual share."
    )
    crushes_per_turn: Positive = Field(1, description="Ruling: the text sets no limit, but Crushing cannot miss.")
    escapes_per_turn: Positive = Field(1, description="Ruling: tries at `break-free`. Choking speaks of one a round.")
    break_free_is_an_attack: Flag = Field(
        False, description="Ruling: `break-free` is no attack. On, a Taunt, `pick-up` or `stand` forbids it too."
    )
    push_is_an_escape: Flag = Field(
        True, description="Ruling: a Push against your holder counts as a try at `break-free`. Off, it has no limit."
    )
    readying_counts_at_once: Flag = Field(
        True,
        description="Ruling: a command counts toward the limits of the turn in which it is readied. "
        "Off, it counts toward none.",
    )
    any_parry_stops_a_critical: Flag = Field(
        False,
        description="Ruling: a natural 10 is a critical if its total reaches the defence and the parry. "
        "On, it is one whenever no AP went into a parry.",
    )
    sweep_needs_a_run: Flag = Field(
        True,
        description="Ruling: a Sweep's targets stand in adjoining squares. Off, they can be anywhere beside you.",
    )
    momentum_bonus: Number = Field(
        10, description="Ruling: added to the rest of a Sweep after a first natural 10. The text gives no number."
    )
    suffocation_step: Count = Field(
        1, description="Ruling: how much more each round of Choking deals after the knockout."
    )
    jump_divisor: Positive = Field(
        2, description="Ruling: a Jump Attack covers up to speed divided by this. The text is silent."
    )
    pick_up_multiplies_shields: Flag = Field(
        True, description="Ruling: picking up doubles a shield's cost too. Off, it costs the bonus once."
    )
    # The text's numbers
    shortest_charge: Positive = Field(3, description="Metres that a Charge must cover.")
    charge_cap: Count = Field(30, description="The most that a Charge's run adds to the attack.")
    jump_bonus: Count = Field(10, description="AP that a Jump Attack adds for free.")
    size_bonus: Number = Field(20, description="Added to the larger side in Trip, Disarm and Push.")
    legs_bonus: Number = Field(20, description="Added to a side with more than two legs in Trip and Push.")
    two_handed_bonus: Number = Field(20, description="Added to a side with a weapon in two hands in Disarm.")
    push_divisor: Positive = Field(5, description="A Push goes the Strength bonus divided by this, in metres.")
    sweep_targets: Annotated[int, between(1, 20)] = Field(3, description="The most targets of a Sweep Attack.")
    choke_rounds: Annotated[int, between(1, 20)] = Field(6, description="Rounds of Choking in a row that knock out.")
    pick_up_multiplier: Count = Field(
        2, description="Picking something up costs this many times as much as drawing it."
    )
    stand_divisor: Positive = Field(2, description="Standing up takes speed divided by this, rounded up.")
