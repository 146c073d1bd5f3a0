"""The duel that the tests vary. A base attack with the sword is 15 + d10 against 20, so it hits on a 5."""

from fractions import Fraction

from tests.support import Arena

SWORD = {"id": "sword", "hands": 1, "base_ap": 15, "medium_ap": 25, "damage": "1d6", "medium_damage": "2d6"}
AXE = {"id": "axe", "hands": 2, "grip": 2, "base_ap": 20, "medium_ap": 30, "damage": "5", "medium_damage": "9"}
SHIELD = {"id": "shield", "hands": 1, "grip": 1, "defense_bonus": 3, "hardness": 2, "hp": 5}
BOW = {"id": "bow", "hands": 2, "base_ap": 15, "medium_ap": 25, "damage": "4", "range": 10}
ROUND = "next; next"

FOE = {"side": "them", "at": [3, 4], "initiative": 10, "hp": 60, "defense": 20}
duel = Arena(
    "still-human",
    {
        "hero": {**FOE, "side": "us", "at": [2, 4], "initiative": 20, "str_bonus": 10, "items": [SWORD]},
        "foe": FOE,
    },
)
held = duel(hero={"holds": ["foe"]})


def other(x, y, **fields):
    return {**FOE, "at": [x, y], "initiative": 1, **fields}


def stowed(item):
    return {**item, "hands": 0}


def in_10(faces):
    return Fraction(faces, 10)


def contest(lead, sides=100):
    """The chance that one die, with a lead, comes out higher than another."""
    faces = range(1, sides + 1)
    return Fraction(sum(mine + lead > theirs for mine in faces for theirs in faces), sides**2)


def log(arena, commands):
    return "\n".join(map(str, arena.fight().run(commands)))


def offer(arena, command):
    return next(one for one in arena.fight().actions() if one.command == command)
