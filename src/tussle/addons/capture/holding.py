"""Keeping a captive, and letting it go."""

from contextlib import suppress

from tussle.addons.capture.combatant import Combatant
from tussle.addons.capture.conditions import CAPTURE
from tussle.authoring import FREE, HELD, STANDARD, Aim, Refused, action, defer_to_host

CAPTIVE = Aim("CAPTIVE", lambda captor: captor.captives)


def your_captive(captor: Combatant, target: Combatant) -> str | None:
    """You have captured the target."""
    return None if captor.hold_on(target, CAPTURE) else f"{target} is not {captor}'s captive"


@action(cost=STANDARD, aim=CAPTIVE, requires=[your_captive])
def maintain_capture(captor: Combatant, captive: Combatant) -> None:
    """Keep your captive for another round, which leaves you one move action. Each turn after that of the capture
    needs this, or the captive is free of you as it ends."""
    captor.keep_hold(captive, CAPTURE)


@action(cost=FREE, aim=HELD)
def release(holder: Combatant, target: Combatant) -> None:
    """Free your captive, and let go of somebody whom you control in a grapple."""
    if not holder.hold_on(target, CAPTURE):
        defer_to_host("release", holder, target)
        return
    with suppress(Refused):  # there may be no grapple, or one that is not the captor's to end
        defer_to_host("release", holder, target)
    holder.let_go(target, CAPTURE)
