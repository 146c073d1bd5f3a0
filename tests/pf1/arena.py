"""The combatants that the Pathfinder tests start from.

        CMB  CMD  grappled CMD  AC  attack
hero    +5   16   14            11  +5
foe     +3   15   13            12  +3

So the hero's maneuvers succeed on a 10, by 5 on a 15 and by 10 on a 20. Neither is armed, so neither threatens.
"""

from tests.support import Arena

HERO = {"side": "blue", "at": [5, 4], "initiative": 20, "hp": 50, "bab": 3, "str": 14, "dex": 12}
FOE = {"side": "red", "at": [6, 4], "initiative": 10, "hp": 50, "bab": 2, "str": 12, "dex": 14}

CLUB = {"id": "club", "hands": 1, "damage": "3", "hp": 10, "hardness": 2}
PIKE = {"id": "pike", "hands": 2, "damage": "1d10"}
LAMP = {"id": "lamp", "hands": 1}
KEY = {"id": "key"}
ROPE = {"id": "rope", "tags": ["rope"]}

ROUND = "next; next"

duel = Arena("pf1", {"hero": HERO, "foe": FOE})
held = duel(hero={"holds": ["foe"], "items": [ROPE]})
caught = duel(foe={"holds": ["hero"]})


def other(column, row, **sheet):
    """One more combatant like the foe, who acts last."""
    return {**FOE, "at": [column, row], "initiative": 5, **sheet}


def friend(column, row, **sheet):
    return other(column, row, side="blue", **sheet)


def feats(*names, **sheet):
    return {"feats": list(names), **sheet}
