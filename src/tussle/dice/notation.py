"""Reading dice notation: `9+2d6`, `1D8 – 1`, `d%`, `4d6kh3`, `2d6ro<=2`, `6d6>=4`."""

import re

from tussle import limits
from tussle.dice.pools import Dice, Pool
from tussle.errors import BadInput, located
from tussle.spelling import plain, quoted, whole_number

_TERM = re.compile(
    r"""(?P<sign>[+-])(?:
        (?P<number>[0-9]*) d (?P<sides>[0-9]+|%)
        (?: ro (?P<under><=|<|(?=1(?![0-9]))) (?P<reroll>[0-9]+) )?
        (?: (?P<select>kh|kl|dh|dl|k) (?P<selected>[0-9]*) )?
        (?: (?P<over>>=|>) (?P<success>[0-9]+) )?
      | (?P<flat>[0-9]+)
    )(?=[+-]|$)""",
    re.VERBOSE,
)


def parse_dice(text: str) -> Dice:
    with located(f"dice {quoted(text)}"):
        limits.NOTATION_LENGTH.check(len(text))
        if re.search(r"[0-9]\s+[0-9]", text):
            raise BadInput("two numbers need a + or - between them")
        rest = "".join(plain(text).split())
        rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
        dice = Dice()
        while rest:
            if not (term := _TERM.match(rest)):
                raise BadInput(f"cannot read {quoted(rest.lstrip('+') or '+')}; write dice like 2d6+3 or 4d6kh3")
            dice += Dice(flat=whole_number(term[0])) if term["flat"] else Dice((_pool(term),))
            rest = rest[term.end() :]
        limits.DICE.check(sum(pool.number for pool in dice.pools))
        whole_number(dice.flat)  # each term is within the limit, and so must their sum be
        return dice


def _pool(term: re.Match[str]) -> Pool:
    number = whole_number(term["number"] or 1)
    sides = 100 if term["sides"] == "%" else whole_number(term["sides"])
    limits.SIDES.check(sides)
    if not number or not sides:
        raise BadInput("it takes at least one die with at least one side")
    reroll = whole_number(term["reroll"] or 0) - (term["under"] == "<")
    success = whole_number(term["success"] or 0) + (term["over"] == ">")
    if term["reroll"] and not 1 <= reroll < sides:
        raise BadInput(f"a reroll must cover some faces of a d{sides}, and not all")
    if term["success"] and not 1 <= success <= sides:
        raise BadInput(f"a d{sides} has no face {success}")
    return Pool(number, sides, -1 if term["sign"] == "-" else 1, _keep(term, number), reroll, success)


def _keep(term: re.Match[str], number: int) -> int:
    if not (select := term["select"]):
        return 0
    selected = whole_number(term["selected"] or 1)
    kept = selected if select.startswith("k") else number - selected
    if not 1 <= kept <= number:
        raise BadInput(f"that would keep {kept} of {number} dice")
    return kept if select in ("k", "kh", "dl") else -kept
