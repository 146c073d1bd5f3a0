"""Trip, and pinning the target to an object, which roots it."""

from tussle.rulesets.elemental_d6.conditions import PRONE, ROOTED
from tussle.rulesets.elemental_d6.purchases import Maneuver, Requirement, purchase, ranged
from tussle.rulesets.elemental_d6.rounds import cancel_moves


def only_once(name: str) -> Requirement:
    def not_yet_bought(maneuver: Maneuver) -> str | None:
        """Once in a maneuver."""
        return f"{name} is already bought" if maneuver.count(name) else None

    return not_yet_bought


@purchase(cost="trip_cost", requires=[only_once("trip")])
def trip(maneuver: Maneuver) -> None:
    """The target falls prone, and loses the moves that it has declared."""
    maneuver.target.gain(PRONE)
    cancel_moves(maneuver.target)


@purchase(cost="root_cost", requires=[ranged, only_once("root")])
def root(maneuver: Maneuver) -> None:
    """Fasten the target where it stands, until it spends a standard action on `unroot`."""
    maneuver.target.gain(ROOTED)
