"""`add bonus=2`: a bonus to a roll that has been seen. Its command is run again, with the same dice."""

from collections.abc import Sequence
from random import Random

from tussle.core.grammar import LateBonus
from tussle.core.replaying import LATE_BONUS, Replay, Told, is_thrown
from tussle.dice import parse_dice
from tussle.errors import Refused
from tussle.spelling import counted


def with_bonus(told: Sequence[Told], bonus: LateBonus, actor: str | None, rng: Random) -> tuple[list[Told], str]:
    """What to replay, and a line for the log. The choices after the roll are left out, since they may now differ."""
    seen = Replay(told).left
    rolls = [index for index, event in enumerate(seen) if is_thrown(event)]
    if not rolls:
        raise Refused("the last command has no roll to add to")
    who = bonus.to or actor or seen[rolls[0]]["who"]
    if not 1 <= bonus.roll <= len(own := [index for index in rolls if seen[index]["who"] == who]):
        raise Refused(f"{who} has made {counted(len(own), 'roll')} in the last command")
    roll = seen[index := own[bonus.roll - 1]]
    face = parse_dice(roll["dice"]).pools[0].success  # as with `bonus=`, a d6 joins a pool
    dice = bonus.dice.counting(face) if face else bonus.dice
    value = dice.shown(faces := dice.roll(rng)) + dice.flat
    modifiers = [*roll["modifiers"], {"label": LATE_BONUS, "value": value}]
    changed = {**roll, "total": roll["total"] + value, "modifiers": modifiers}
    thrown = f", from {', '.join(map(str, faces))} on {bonus.dice}" if faces else ""
    remark = f"{who} adds {value:+} to its roll{thrown}."
    return [*seen[:index], changed, *filter(is_thrown, seen[index + 1 :])], remark
