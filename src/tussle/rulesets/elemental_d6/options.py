"""The rulings of Elemental D6, and what everything costs."""

from typing import Annotated

from pydantic import Field

from tussle.core.fields import Count, Flag, Formula, Options, between
from tussle.dice import Dice

Face = Annotated[int, between(1, 6)]


class ElementalOptions(Options):
    cap_points_at_dice: Flag = Field(
        False, description="Ruling: points are the margin. On, they are also at most the attacker's successful dice."
    )
    pin_needs_check: Flag = Field(
        False,
        description="Ruling: `hold-pin` keeps the grapple as well as the pin. On, the grapple still needs its check.",
    )
    strict_declare: Flag = Field(
        False, description="Ruling: an undeclared command declares and resolves at once. On, it is refused."
    )
    trip_cancels_later_moves: Flag = Field(
        False, description="Ruling: a trip ends only the move of that segment. On, it ends all that are declared."
    )
    rooted_can_be_moved: Flag = Field(
        False, description="Ruling: nothing moves a rooted creature. On, forced movement does, and frees it."
    )
    downed_defend: Flag = Field(
        False, description="Stand-in: the defence of a creature that is down scores 0. On, it is rolled as usual."
    )
    prone_penalty: Count = Field(0, description="Stand-in: comes off every score of a prone creature.")
    grappled_penalty: Count = Field(0, description="Stand-in: comes off every score of a grappled creature.")
    pinned_penalty: Count = Field(0, description="Stand-in: comes off every score of a pinned creature.")
    cover_bonus: Count = Field(1, description="Stand-in: added to the defence by a low obstacle or a wall's corner.")
    success_face: Face = Field(4, description="The least that a d6 of an attack or defence must show to count.")
    ability_face: Face = Field(5, description="The least that a d6 of an opposed Strength check must show to count.")
    reposition_cost: Count = Field(1, description="Points for each hex of Reposition.")
    pull_cost: Count = Field(1, description="Points for a ranged pull.")
    grab_cost: Count = Field(1, description="Points to grab.")
    maintain_cost: Count = Field(1, description="Points to keep a grapple.")
    move_cost: Count = Field(1, description="Points for each hex that a grapple moves.")
    pin_cost: Count = Field(3, description="Points to pin.")
    escape_cost: Count = Field(1, description="Points to escape.")
    trip_cost: Count = Field(1, description="Points to trip.")
    knock_down_cost: Count = Field(2, description="Points to knock an item down.")
    knock_away_cost: Count = Field(2, description="Points to knock an item away, before its hexes.")
    knock_away_hex_cost: Count = Field(1, description="Points for each hex that it flies.")
    grab_item_cost: Count = Field(3, description="Points to take an item.")
    sunder_cost: Count = Field(3, description="The fewest points for a Sunder, which takes them all.")
    root_cost: Count = Field(3, description="Points to root.")
    impact_cost: Count = Field(1, description="Points for each die of Impact.")
    impact_damage: Formula = Field(Dice.of(1, 6), description="What each Impact deals.")
    impact_cap: Annotated[int, between(0, 20)] = Field(6, description="How much Impact one maneuver can buy.")
