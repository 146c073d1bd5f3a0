"""Whole numbers as spreadsheets display them."""

import re
from decimal import Decimal

from tussle.errors import BadInput
from tussle.spelling import DASHES, plain, quoted

_NUMERAL = re.compile(rf"'?[+{DASHES}-]?[0-9][0-9.,'’ Ee+-]{{0,24}}")
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:\.[0-9]{3}|,000)")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[,'’ ][0-9]{3})+(?:\.00?)?|[+-]?[1-9][0-9]{0,2}(?:[. ][0-9]{3})+,00?")
_DECIMAL = re.compile(r"[+-]?[0-9]+(?:[.,][0-9]+)?(?:e[+-]?[0-9]{1,2})?")


def number_in(cell: str) -> int | None:
    """From `12`, `+12.0`, `1.2E+01` or `1,200`. Anything else, a fraction included, is not one."""
    if not _NUMERAL.fullmatch(cell):
        return None
    text = plain(cell).lstrip("'")
    if _AMBIGUOUS.fullmatch(text):
        raise BadInput(f"{quoted(cell)} may have thousands or decimals; write it with digits alone")
    if _GROUPED.fullmatch(text):
        return int(re.sub(r"[.,]00?$|[.,'’ ]", "", text))
    if _DECIMAL.fullmatch(text) and (number := Decimal(text.replace(",", "."))) == int(number):
        return int(number)
    return None
