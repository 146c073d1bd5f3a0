"""The combatants that the Sagas tests start from.

        CMAB  CMD  flat-footed CMD  General Defense  attack  unarmed
hero    +5    16   15               11               +5      d4+3
foe     +3    15   13               12               +3      d4+1

So the hero's maneuvers succeed on a 10, by 5 on a 15 and by 10 on a 20. With a hold from an earlier turn,
its grapple checks have +10: they succeed on a 5, by 5 on a 10 and by 10 on a 15.
"""

from tests.srd.sums import sums
from tests.support import Arena

ADVANCED = "Advanced Combat Maneuver"

# High thresholds, and a foe that never strikes back, keep each test to one rule.
HERO = {"side": "blue", "at": [3, 4], "initiative": 20, "hp": 50, "bab": 3, "str": 14, "dex": 12, "level": 2}
HERO |= {"threshold": 90, "feats": [ADVANCED]}
FOE = {"side": "red", "at": [4, 4], "initiative": 10, "hp": 80, "bab": 2, "str": 12, "dex": 14}
FOE |= {"threshold": 90, "reactions": {"counter": "no"}}

KNIFE = {"id": "knife", "hands": 1, "damage": "1d6", "light": True}
CLUB = {"id": "club", "hands": 1, "damage": "1d8", "hp": 10, "hardness": 2}
PIKE = {"id": "pike", "hands": 2, "damage": "1d10"}
PISTOL = {"id": "pistol", "hands": 1, "damage": "2d6", "range": 5}
CLAWS = {"id": "claws", "damage": "1d8", "tags": ["natural"]}
LAMP = {"id": "lamp", "hands": 1}
KEY = {"id": "key"}
ROPE = {"id": "rope", "tags": ["rope"]}

ROUND = "next; next"  # from one of the hero's turns to its next, when there are two combatants
KEEP = "hero maintain dice=5"  # with a margin of 0

duel = Arena("sagas", {"hero": HERO, "foe": FOE})
held = duel(hero={"holds": ["foe"], "items": [ROPE]})
caught = duel(foe={"holds": ["hero"]})
equipped = duel(hero={"items": [ROPE]}, foe={"items": [CLUB, KEY]})  # every plain maneuver is legal here

PLAIN_MANEUVERS = ["choke", "disarm", "dirty-trick", "grab", "overrun", "shove", "steal", "sunder", "tackle", "trip"]


def other(column, row, **sheet):
    """One more combatant like the foe, who acts last."""
    return {**FOE, "at": [column, row], "initiative": 5, **sheet}


def friend(column, row, **sheet):
    """A combatant like the foe, but on the hero's side."""
    return other(column, row, side="blue", **sheet)


def nowhere(arena):
    """The same encounter, with no map and no positions."""
    return arena(map=None, **{name: {"at": None} for name in arena.combatants})


def bonus(arena, commands):
    return sums(arena, commands)[0]


def target_number(arena, commands):
    return sums(arena, commands)[1]
