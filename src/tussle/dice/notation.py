"""Reading dice notation: `9+2d6`, `1D8 – 1`, `d%`, `4d6kh3`, `2d6ro<=2`, `6d6>=4`, `/r (2d6+3[fire])*2`."""

import re

from tussle import limits
from tussle.dice.pools import Dice, Pool
from tussle.errors import BadInput, located
from tussle.spelling import plain, quoted, whole_number

_TERM = re.compile(
    r"""(?:
        (?P<number>[0-9]*) d (?P<sides>[0-9]+|%)
        (?: ro (?P<under><=|<|(?=1(?![0-9]))) (?P<reroll>[0-9]+) )?
        (?: (?P<select>kh|kl|dh|dl|k|d(?=[0-9])) (?P<selected>[0-9]*) )?
        (?: (?P<over>>=|>) (?P<success>[0-9]+) )?
      | (?P<flat>[0-9]+)
    )(?=[-+*)]|$)""",
    re.VERBOSE,
)
_CHAT_COMMAND = re.compile(r"^[/!](?:roll|gmroll|gmr|gr|r)(?=[\s\[(0-9d])")
_ANNOTATION = re.compile(r"\[[^\[\]]*\]|\s#.*")
_NOT_SUPPORTED = {
    r"d[0-9]+(?:k[hl]?[0-9]*)?(?:!|x|e[0-9>])": "exploding dice (! or x) are not supported; to multiply, write *",
    r"[0-9)]/[0-9(]": "division is not supported",
    r"d[0-9]+rr?[0-9<]": "rerolling without end (r) is not supported; ro rerolls once",
}


def parse_dice(text: str) -> Dice:
    with located(f"dice {quoted(text)}"):
        limits.NOTATION_LENGTH.check(len(text))
        dice, rest = _sum(_bare(text), depth=0)
        if rest:
            raise _unreadable(rest)
        limits.DICE.check(sum(pool.number for pool in dice.pools))
        whole_number(dice.flat)  # each term is within the limit, and so must their sum be
        return dice


def _bare(text: str) -> str:
    """The arithmetic alone, without what a virtual tabletop's chat puts round it."""
    text = plain(text)
    if text.startswith("[[") and text.endswith("]]"):
        text = text[2:-2].strip()
    text = _ANNOTATION.sub(" ", _CHAT_COMMAND.sub("", text))
    if re.search(r"[0-9]\s+[0-9]|d[0-9]+\s+d[0-9]", text):  # `2d6 d4` is not `2d6d4`
        raise BadInput("two numbers need a + or - between them")
    text = "".join(text.split()).replace("×", "*").replace(")x", ")*")
    for sign, problem in _NOT_SUPPORTED.items():
        if re.search(sign, text):
            raise BadInput(problem)
    return text


def _unreadable(rest: str) -> BadInput:
    where = quoted(rest) if rest else "it, as it ends too soon"
    return BadInput(f"cannot read {where}; write dice like 2d6+3 or 4d6kh3")


def _sum(text: str, depth: int) -> tuple[Dice, str]:
    """This and the next two read from the start of `text`, and return the rest of it."""
    limits.NESTING.check(depth)
    dice, rest = _product(text, depth)
    while rest.startswith(("+", "-")):
        term, rest = _product(rest, depth)
        dice += term
    return dice, rest


def _product(text: str, depth: int) -> tuple[Dice, str]:
    dice, rest = _factor(text, depth)
    while rest.startswith("*"):
        other, rest = _factor(rest[1:], depth)
        if dice.pools and other.pools:
            raise BadInput("dice can be multiplied only by a number")
        dice = _scaled(other, dice.flat) if other.pools else _scaled(dice, other.flat)
    return dice, rest


def _factor(text: str, depth: int) -> tuple[Dice, str]:
    rest = text.lstrip("+-")
    sign = -1 if text.count("-", 0, len(text) - len(rest)) % 2 else 1
    if rest.startswith("("):
        dice, rest = _sum(rest[1:], depth + 1)
        if not rest.startswith(")"):
            raise _unreadable(rest) if rest else BadInput("a bracket is left open")
        return _scaled(dice, sign), rest[1:]
    if not (term := _TERM.match(rest)):
        raise _unreadable(rest)
    dice = Dice(flat=whole_number(term["flat"])) if term["flat"] else Dice((_pool(term),))
    return _scaled(dice, sign), rest[term.end() :]


def _scaled(dice: Dice, factor: int) -> Dice:
    """One roll of the dice, multiplied: the number of dice stays as it is."""
    if dice.pools and not factor:
        raise BadInput("dice cannot be multiplied by 0")
    pools = tuple(pool._replace(sign=whole_number(pool.sign * factor)) for pool in dice.pools)
    return Dice(pools, whole_number(dice.flat * factor))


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
    return Pool(number, sides, 1, _keep(term, number), reroll, success)


def _keep(term: re.Match[str], number: int) -> int:
    if not (select := term["select"]):
        return 0
    selected = whole_number(term["selected"] or 1)
    kept = selected if select.startswith("k") else number - selected
    if not 1 <= kept <= number:
        raise BadInput(f"that would keep {kept} of {number} dice")
    return kept if select in ("k", "kh", "dl", "d") else -kept
