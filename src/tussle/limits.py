"""How large an input may be. Each limit is far above real use; past it we refuse rather than hang."""

from typing import NamedTuple

from tussle.errors import BadInput


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise BadInput(f"{amount:,} {self.what} is past the limit of {self.most:,}")


DICE = Limit(200, "dice in one roll")
SIDES = Limit(1_000, "sides on a die")
FACES = Limit(2_000, "faces (dice × sides) for exact odds")
SORTED_FACES = Limit(400, "faces (dice × sides) for exact odds with keep or drop")
NUMBER = Limit(1_000_000, "as a number")
MAP_SIDE = Limit(500, "cells along a map's side")
DISTANCE = Limit(100, "cells of speed or reach")
COMBATANTS = Limit(200, "combatants")
ITEMS = Limit(100, "items on one combatant")
FILE_BYTES = Limit(2_000_000, "bytes in a file")
PICTURE_BYTES = Limit(20_000_000, "bytes of pictures in an encounter")
IMPORT_BYTES = Limit(50_000_000, "bytes in a file to import")
SAVE_BYTES = Limit(500_000_000, "bytes in a saved fight that the browser opens")
STAT_BLOCK_TEXT = Limit(10_000_000, "characters of stat blocks")  # text is the slowest format to search
UNPACKED_BYTES = Limit(50_000_000, "bytes in an unpacked archive")
ARCHIVED_FILES = Limit(2_000, "files in an archive")
XML_TAGS = Limit(2_000_000, "tags in XML")
IMPORTED = Limit(20_000, "creatures in one file")
COLUMNS = Limit(500, "columns in a sheet")
WALL_LENGTH = Limit(200_000, "cells and corners along a map's walls")
NESTING = Limit(20, "levels of nesting")
NOTATION_LENGTH = Limit(2_000, "characters of dice notation")
COMMAND_LENGTH = Limit(20_000, "characters in a command")
COMMANDS = Limit(20_000, "commands in a script")
BRANCHES = Limit(300_000, "branches to enumerate")
POSTURES = Limit(6_000, "postures (states less their hit points)")
DECISIONS = Limit(1_500, "postures for best play")
RUNS = Limit(250_000, "runs of the rules")
STATES = Limit(20_000_000, "states (postures × combinations of hit points)")
MEMORY = Limit(300_000_000, "bytes of remembered steps in a worker")  # past it they are forgotten, not refused
ROUNDS = Limit(10_000, "rounds")
FIGHTS = Limit(100_000_000, "sampled fights")
POINTS = Limit(1_000, "points in a sweep")
