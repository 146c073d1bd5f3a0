"""The standard weapons of 3.5 and Pathfinder, and the few that Saga Edition blocks print."""

import re
from functools import lru_cache
from typing import NamedTuple


class Standard(NamedTuple):
    names: str
    """A pattern."""
    grip: str
    """`light`, `one` or `two`."""
    build: str
    """`blade`, `metal` (a metal haft), `hafted` or `projectile`."""
    dice: str = ""
    """For a Medium wielder."""
    critical: str = ""
    tags: str = ""
    range: int = 0
    """Its increment in squares, when shot or thrown."""


_B, _P, _S = "bludgeoning", "piercing", "slashing"
_BOW = f"{_P} bow"

# The first that matches counts, so a longer name comes before any that is part of it.
_WEAPONS = (
    Standard("hand crossbow", "one", "projectile", "1d4", "19", f"{_P} crossbow", 6),
    Standard("heavy (?:repeating )?crossbow|crossbow, heavy", "two", "projectile", "1d10", "19", f"{_P} crossbow", 24),
    Standard("crossbow", "two", "projectile", "1d8", "19", f"{_P} crossbow", 16),
    Standard("comp(?:osite|.) longbow|longbow, comp", "two", "projectile", "1d8", "x3", f"{_BOW} composite", 22),
    Standard("comp(?:osite|.) shortbow|shortbow, comp", "two", "projectile", "1d6", "x3", f"{_BOW} composite", 14),
    Standard("long ?bow", "two", "projectile", "1d8", "x3", _BOW, 20),
    Standard(r"short ?bow|\bbow\b", "two", "projectile", "1d6", "x3", _BOW, 12),
    Standard("sling staff|staff sling", "two", "projectile", "1d8", "x3", f"{_B} sling", 16),
    Standard(r"\bsling", "one", "projectile", "1d4", "", f"{_B} sling", 10),
    Standard("blowgun", "two", "projectile", "1d2", "", _P, 4),
    Standard("pistol|revolver|blaster(?! (?:rifle|carbine))", "one", "projectile", range=20),
    Standard(r"rifle|carbine|musket|gun\b", "two", "projectile", range=30),
    Standard("grenade|bomb", "one", "hafted", range=6),
    Standard(r"\brock|boulder", "one", "hafted", tags=_B, range=24),
    Standard("javelin", "one", "hafted", "1d6", "", _P, 6),
    Standard(r"\bdart", "light", "hafted", "1d4", "", _P, 4),
    Standard("shuriken", "light", "blade", "1d2", "", _P, 2),
    Standard(r"\bbola", "one", "hafted", "1d4", "", f"{_B} nonlethal trip", 2),
    Standard(r"\bnet\b|lasso", "one", "hafted", range=2),
    Standard("starknife", "light", "blade", "1d4", "x3", _P, 4),
    Standard("punching dagger", "light", "blade", "1d4", "x3", _P),
    Standard("dagger|knife", "light", "blade", "1d4", "19", f"{_P} {_S}", 2),
    Standard("short ?sword|sword, short|gladius", "light", "blade", "1d6", "19", _P),
    Standard("dogslicer|butterfly sword|wakizashi|razor", "light", "blade", tags=_S),
    Standard("kukri", "light", "blade", "1d4", "18", _S),
    Standard(r"sickle|\bkama\b", "light", "blade", "1d6", "", f"{_S} trip"),
    Standard(r"\bsai\b", "light", "metal", "1d4", "", f"{_B} disarm"),
    Standard("siangham", "light", "hafted", "1d6", "", _P),
    Standard("nunchaku", "light", "hafted", "1d6", "", f"{_B} disarm"),
    Standard("spiked gauntlet", "light", "metal", "1d4", "", _P),
    Standard("gauntlet|cestus|brass knuckle", "light", "metal", "1d3", "", _B),
    Standard("light mace|mace, light", "light", "metal", "1d6", "", _B),
    Standard("light hammer", "light", "hafted", "1d4", "", _B, 4),
    Standard("light pick", "light", "hafted", "1d4", "x4", _P),
    Standard("throwing axe", "light", "hafted", "1d6", "", _S, 2),
    Standard("hand ?axe|hatchet|boarding axe", "light", "hafted", "1d6", "x3", _S),
    Standard(r"\bsap\b", "light", "hafted", "1d6", "", f"{_B} nonlethal"),
    Standard("great ?sword", "two", "blade", "2d6", "19", _S),
    Standard("falchion", "two", "blade", "2d4", "18", _S),
    Standard("curve ?blade", "two", "blade", "1d10", "18", f"{_S} finesse"),
    Standard("two-bladed sword", "two", "blade", "1d8", "19", f"{_S} double"),
    Standard("double axe|urgrosh", "two", "hafted", "1d8", "x3", f"{_S} double"),
    Standard("hooked hammer", "two", "hafted", "1d8", "x3", f"{_B} double trip"),
    Standard("dire flail", "two", "hafted", "1d8", "", f"{_B} double disarm trip"),
    Standard(r"staff\b", "two", "hafted", "1d6", "", f"{_B} double"),
    Standard("great ?axe", "two", "hafted", "1d12", "x3", _S),
    Standard("great ?club", "two", "hafted", "1d10", "", _B),
    Standard(r"earth ?breaker|\bmaul\b", "two", "hafted", "2d6", "x3", _B),
    Standard("heavy flail|flail, heavy", "two", "hafted", "1d10", "19", f"{_B} disarm trip"),
    Standard("spiked chain|chain, spiked", "two", "blade", "2d4", "", f"{_P} disarm trip finesse"),
    Standard("long ?spear|boarding pike", "two", "hafted", "1d8", "x3", f"{_P} reach"),
    Standard("guisarme|horsechopper", "two", "hafted", "2d4", "x3", f"{_S} reach trip"),
    Standard("glaive", "two", "hafted", "1d10", "x3", f"{_S} reach"),
    Standard("bardiche|naginata|fauchard", "two", "hafted", tags=f"{_S} reach"),
    Standard("lucerne hammer|bec de corbin|mancatcher", "two", "hafted", tags=f"{_P} reach"),
    Standard("ranseur", "two", "hafted", "2d4", "x3", f"{_P} disarm reach"),
    Standard(r"\blances?\b", "two", "hafted", "1d8", "x3", f"{_P} reach"),
    Standard("halberd", "two", "hafted", "1d10", "x3", f"{_P} {_S} trip"),
    Standard("scythe", "two", "hafted", "2d4", "x4", f"{_P} {_S} trip"),
    Standard("ogre hook", "two", "hafted", "1d10", "x3", f"{_P} trip"),
    Standard("short ?spear", "one", "hafted", "1d6", "", _P, 4),
    Standard("harpoon", "two", "hafted", "1d8", "x3", _P, 2),
    Standard("spear", "two", "hafted", "1d8", "x3", _P, 4),
    Standard("trident", "one", "hafted", "1d8", "", _P, 2),
    Standard("bastard sword|sword, bastard", "one", "blade", "1d10", "19", _S),
    Standard("long ?sword", "one", "blade", "1d8", "19", _S),
    Standard("rapier", "one", "blade", "1d6", "18", f"{_P} finesse"),
    Standard("scimitar|cutlass", "one", "blade", "1d6", "18", _S),
    Standard("sword|blade|sab(?:er|re)|katana|machete|falcata", "one", "blade", tags=_S),
    Standard("waraxe", "one", "hafted", "1d10", "x3", _S),
    Standard(r"axe\b", "one", "hafted", "1d8", "x3", _S),
    Standard("morning ?star", "one", "hafted", "1d8", "", f"{_B} {_P}"),
    Standard(r"\bmace", "one", "metal", "1d8", "", _B),
    Standard("hammer", "one", "hafted", "1d8", "x3", _B),
    Standard(r"\bpick", "one", "hafted", "1d6", "x4", _P),
    Standard("flail", "one", "hafted", "1d8", "", f"{_B} disarm trip"),
    Standard(r"\bclub|cudgel|baton", "one", "hafted", "1d6", "", _B, 2),
    Standard("whip", "one", "hafted", "1d3", "", f"{_S} whip disarm trip finesse"),
    Standard("shield", "one", "metal", "1d4", "", _B),
    Standard(r"pike\b", "two", "hafted", tags=_P),
)
_PATTERNS = [(re.compile(weapon.names), weapon) for weapon in _WEAPONS]
UNKNOWN = Standard("", "one", "hafted")

_HARDNESS_AND_HP = {
    "blade": (10, {"light": 2, "one": 5, "two": 10}),
    "metal": (10, {"light": 10, "one": 20, "two": 20}),
    "hafted": (5, {"light": 2, "one": 5, "two": 10}),
    "projectile": (5, {"light": 5, "one": 5, "two": 5}),
}


@lru_cache(maxsize=4096)
def standard(name: str) -> Standard | None:
    return next((weapon for pattern, weapon in _PATTERNS if pattern.search(name)), None)


def hardness_and_hp(weapon: Standard) -> tuple[int, int]:
    """Of a plain one for a Medium wielder."""
    hardness, by_grip = _HARDNESS_AND_HP[weapon.build]
    return hardness, by_grip[weapon.grip]
