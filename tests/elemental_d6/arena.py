from fractions import Fraction
from math import comb

from tests.support import Arena

ATTACKS = [
    {"id": "palm", "attack": "3+5d6", "damage": "1d6+1", "type": "bludgeoning"},
    {"id": "gale", "attack": "3+5d6", "damage": "2d6", "type": "air", "range": 5},
]
FIGHTER = {"hp": 80, "defense": "2+3d6", "attacks": ATTACKS}
STAFF = {"id": "staff", "hands": 1, "hp": 4}

arena = Arena(
    "elemental-d6",
    {
        "hero": {**FIGHTER, "side": "us", "at": [3, 4], "initiative": 9},
        "foe": {**FIGHTER, "side": "them", "at": [4, 4], "initiative": 5},
    },
)
armed = arena(foe={"items": [STAFF]})
far = arena(foe={"at": [7, 4]})


def bystander(at, initiative=1):
    return {**FIGHTER, "side": "them", "at": at, "initiative": initiative}


def at_least(points):
    """3+5d6 less 2+3d6 is 1 + (hits in 5) - (3 - misses in 3): heads in 8 fair coins, less 2."""
    return Fraction(sum(comb(8, heads) for heads in range(points + 2, 9)), 256)


def earning(points, spend, who="hero maneuver foe", then=""):
    """A maneuver whose called totals leave exactly so many points."""
    return f"{who} spend={spend} totals={10 + points},10{then}"


GRABBED = f"{earning(1, 'grab')}; next"
HELD = f"{GRABBED}; next"
PINNED = f"{HELD}; {earning(4, 'maintain,pin')}; next"
