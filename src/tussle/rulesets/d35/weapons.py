"""Which weapons will do for each maneuver that takes the place of an attack. Each test says why one will not."""

from collections.abc import Callable, Mapping

from tussle.rulesets.d20.weapons import Weapon, not_melee


def cannot_grab(weapon: Weapon) -> str | None:
    return f"a grapple is started unarmed, not with the {weapon.id}" if weapon.item else None


def cannot_sunder(weapon: Weapon) -> str | None:
    if weapon.tagged("piercing") and not (weapon.tagged("slashing") or weapon.tagged("bludgeoning")):
        return f"the {weapon.id} only pierces"
    return not_melee(weapon)


def cannot_trip(weapon: Weapon) -> str | None:
    if weapon.item and not weapon.tagged("trip") and not weapon.tagged("whip"):
        return f"the {weapon.id} is not tagged trip"
    return not_melee(weapon)


IN_PLACE_OF_AN_ATTACK: Mapping[str, Callable[[Weapon], str | None]] = {
    "disarm": not_melee,
    "grapple": cannot_grab,
    "sunder": cannot_sunder,
    "trip": cannot_trip,
}
