"""The feats that bear on maneuvers."""

from tussle.rulesets.pf1.sheet import Maneuver

AGILE_MANEUVERS = "Agile Maneuvers"
DEFENSIVE_COMBAT_TRAINING = "Defensive Combat Training"

_NAMES: dict[str, str] = {maneuver: maneuver.replace("-", " ").title() for maneuver in Maneuver}
IMPROVED = {maneuver: f"Improved {name}" for maneuver, name in _NAMES.items()}
GREATER = {maneuver: f"Greater {name}" for maneuver, name in _NAMES.items()}

_EXPOSES = "The target's movement provokes from your allies, though not from you."
_GREATER_BENEFITS = {
    Maneuver.BULL_RUSH: _EXPOSES,
    Maneuver.DIRTY_TRICK: "The condition starts at d4 rounds, and takes a standard action to shake off.",
    Maneuver.DISARM: "An item that you do not take lands 3 squares away, in a random direction.",
    Maneuver.DRAG: _EXPOSES,
    Maneuver.GRAPPLE: "`maintain` is a move action, so you can try twice in a turn; one success keeps the hold.",
    Maneuver.OVERRUN: "A target that you knock prone provokes.",
    Maneuver.REPOSITION: _EXPOSES,
    Maneuver.STEAL: "The target does not notice.",
    Maneuver.SUNDER: "Damage that is left over from destroying an item goes to its bearer.",
    Maneuver.TRIP: "A target that you knock prone provokes.",
}

FEATS = {
    **{
        feat: "+2 to the maneuver and to CMD against it, and it provokes nothing."
        + " The target cannot step aside." * (maneuver == Maneuver.OVERRUN)
        for maneuver, feat in IMPROVED.items()
    },
    **{GREATER[maneuver]: f"+2 more to the maneuver. {benefit}" for maneuver, benefit in _GREATER_BENEFITS.items()},
    AGILE_MANEUVERS: "Dexterity in place of Strength in CMB.",
    DEFENSIVE_COMBAT_TRAINING: "Hit Dice in place of base attack in CMD.",
}
