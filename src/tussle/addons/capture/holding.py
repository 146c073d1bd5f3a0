"""Keeping a captive, and letting it go."""

from contextlib import suppress

from tussle.addons.capture.conditions import CAPTURE
from tussle.addons.capture.hostages import captives_of
from tussle.authoring import (
    FREE,
    HELD,
    STANDARD,
    Aim,
    Evident,
    Refused,
    Role,
    SrdCreature,
    Trait,
    action,
    defer_to_host,
)
from tussle.authoring.d20 import threatens_squares

CAPTIVE = Aim("CAPTIVE", lambda captor: captives_of(captor))


def your_captive(captor: SrdCreature, target: SrdCreature) -> str | None:
    """You have captured the target."""
    return None if captor.hold_on(target, CAPTURE) else Evident(f"{target} is not {captor}'s captive")


@action(cost=STANDARD, aim=CAPTIVE, requires=[your_captive], role=Role.UPKEEP)
def maintain_capture(captor: SrdCreature, captive: SrdCreature) -> None:
    """Keep your captive for another round, which leaves you one move action. Each turn after that of the capture
    needs this, or the captive is free of you as it ends."""
    captor.keep_hold(captive, CAPTURE)


@action(cost=FREE, aim=HELD)
def release(holder: SrdCreature, target: SrdCreature) -> None:
    """Free your captive, and let go of somebody whom you control in a grapple."""
    if not holder.hold_on(target, CAPTURE):
        defer_to_host("release", holder, target)
        return
    with suppress(Refused):  # there may be no grapple, or one that is not the captor's to end
        defer_to_host("release", holder, target)
    holder.let_go(target, CAPTURE)


HANDS_FULL = Trait(
    "hands full",
    "A captor threatens no squares.",
    changes={threatens_squares: lambda usual, captor: not captives_of(captor) and usual(captor)},
)
