"""The two feats of Sagas."""

from tussle.core.hooks import becomes
from tussle.core.traits import Feat
from tussle.rulesets.d20.hooks import maneuvers_as_opportunities
from tussle.rulesets.sagas import against_items, drag, grapple, hindering
from tussle.rulesets.sagas.cmab import IN_PLACE_OF_AN_ATTACK
from tussle.spelling import listing

FEATS = (
    Feat(
        "Advanced Combat Maneuver",
        "Opens Steal, Trip, Choke Hold, Drag, Pin, Slam, Submission Hold, Throw and Tie Up.",
        actions=(
            against_items.steal,
            hindering.trip,
            grapple.choke_hold,
            grapple.pin,
            grapple.slam,
            grapple.submission_hold,
            grapple.throw,
            grapple.tie_up,
        ),
        changes={drag.knows_how_to_drag: becomes(True)},
    ),
    Feat(
        "Opportune Maneuver",
        f"Its attack of opportunity may be {listing(IN_PLACE_OF_AN_ATTACK, 'or')}. "
        "The text leaves this feat unnamed, so the name is ours.",
        changes={maneuvers_as_opportunities: becomes(IN_PLACE_OF_AN_ATTACK)},
    ),
)
