"""The combatants that tests of the 3.5 and Pathfinder rules start from. Damage is flat, to keep sums short.

      attack  damage  AC  touch  grapple  Strength
hero  +7      5       11  11     +7       +2
foe   +3      4       15  12     +3       +1

So the hero hits on an 8 and touches on a 5, and the foe hits on an 8.
"""

from fractions import Fraction

from tests.support import Arena

SWORD = {"id": "sword", "hands": 1, "damage": "3"}
CLUB = {"id": "club", "hands": 1, "damage": "3", "hp": 8, "hardness": 2}
KNIFE = {"id": "knife", "hands": 1, "damage": "1", "light": True}
BOW = {"id": "bow", "hands": 2, "damage": "4", "range": 3}

HERO = {"side": "blue", "at": [3, 4], "initiative": 20, "hp": 50, "bab": 5, "str": 14, "dex": 12, "items": [SWORD]}
FOE = {"side": "red", "at": [4, 4], "initiative": 10, "hp": 80, "bab": 2, "str": 12, "dex": 14, "items": [CLUB]}
FOE |= {"ac_bonuses": {"armor": 3}}

alert = Arena("d35", {"hero": HERO, "foe": FOE})
duel = alert(foe={"reactions": {"counter": "no"}})  # no attacks of opportunity, to keep each test to one rule


def other(column, row, **sheet):
    """One more combatant like the foe, who acts last."""
    return {**FOE, "at": [column, row], "initiative": 5, **sheet}


def friend(column, row, **sheet):
    return other(column, row, side="blue", **sheet)


def wins(edge):
    """The chance of winning an opposed d20 roll with a modifier that is higher by `edge`."""
    if not edge:
        return Fraction(1, 2)
    gap = abs(edge)  # the lower side needs a die that is higher by more than this
    upset = Fraction((19 - gap) * (20 - gap) // 2, 400)
    return 1 - upset if edge > 0 else upset
