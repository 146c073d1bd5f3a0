"""The rogue attacks at +6 against AC 14, for 6 damage or 12 on a critical. The mark is imperiled, and armed."""

from tests.support import Arena, in_20

KNIFE = {"id": "knife", "hands": 1, "damage": "4", "light": True}
CLUB = {"id": "club", "hands": 1, "damage": "2"}
BOW = {"id": "bow", "hands": 2, "damage": "6", "range": 12}
VIAL = {"id": "vial", "hands": 1, "deadly": True}

ROGUE = {"side": "gang", "at": [2, 2], "initiative": 20, "hp": 80, "bab": 4, "str": 14, "items": [KNIFE]}
MARK = {"side": "town", "at": [3, 2], "initiative": 10, "hp": 200, "hp_now": 40, "ac": 14, "ref": 3, "fort": 8}
MATE = {**ROGUE, "at": [3, 3], "initiative": 15}
GUARD = {"side": "town", "at": [4, 2], "initiative": 5, "hp": 80, "items": [CLUB]}

ALLEY = Arena("d35", {"rogue": ROGUE, "mark": {**MARK, "items": [CLUB]}}, addons=["capture"])

SEIZE = "rogue capture mark dice=15,1"
MARKS_TURN = f"{SEIZE}; next"
NEXT_ROUND = f"{SEIZE}; next; next"


def fails(bonus, dc):
    """The chance of failing a save."""
    return in_20(min(max(dc - bonus - 1, 1), 19))


def caught(needs=8, dc=16, critical_dc=22):
    """The chance of capturing the mark, when a hit `needs` that face and a natural 20 threatens."""
    hit = in_20(21 - needs)
    critical = in_20(1) * hit
    return (hit - critical) * fails(3, dc) + critical * fails(3, critical_dc)


def captured(position):
    return "captured" in position.mark


def dead(position):
    return "dead" in position.mark


def struck(position):
    return position.mark.damage > 0
