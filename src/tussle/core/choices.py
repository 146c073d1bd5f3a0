"""The decisions in a rule. Each is also a `key=` that a command can give beforehand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from tussle.core.fields import read_cell
from tussle.core.grid import spell_cell
from tussle.errors import located
from tussle.spelling import one_of, slug, whole_number, yes_or_no

Option = TypeVar("Option")


class Kind(Enum):
    """What a choice's answers look like, as the reference shows it."""

    FLAG = "true or false"
    NUMBER = "N"
    CELL = "COL,ROW"
    ITEM = "ITEM"
    WORD = "WORD"


@dataclass(frozen=True, eq=False)
class Choice:
    name: str
    kind: Kind
    question: str
    _: KW_ONLY
    default: str | None
    """In words, which option the rule offers first. With `None`, a script must give the key."""
    words: tuple[str, ...] = ()
    """The answers to a `WORD` choice, or those that an `ITEM` choice takes besides items."""
    numbered: tuple[str, ...] = ()
    """More answers, each with any number after it: `leg` stands for `leg-3`, `leg-4`, ..."""
    reaction: bool = False
    """It belongs to somebody other than the actor."""
    asked: bool = True
    """A table is prompted for it. Otherwise it is part of the command, and left out means the default."""
    listed: bool = False
    """Its options have different odds, so the menu gives each a line."""

    def read(self, text: str, items: Sequence[str]) -> str:
        """An answer as a person wrote it, in the spelling of `spell`. `items` are the ids that it may name."""
        with located(self.name):
            match self.kind:
                case Kind.FLAG:
                    return spell(yes_or_no(text))
                case Kind.NUMBER:
                    return spell(whole_number(text))
                case Kind.CELL:
                    return spell(read_cell(text))
                case Kind.ITEM:
                    return self._name("item", text, [*items, *self.words], numbered=items)
            return self._name("answer", text, self.words, self.numbered)

    def _name(self, what: str, text: str, known: Sequence[str], numbered: Sequence[str]) -> str:
        if "no" in self.words and slug(text) in ("false", "none"):
            return "no"
        for stem in numbered:
            if number := re.fullmatch(rf"{re.escape(slug(stem))}((-[0-9]+)+)", slug(text)):
                return stem + number[1]
        return one_of(what, text, known)


class Question(NamedTuple, Generic[Option]):
    """A choice that has come up, and has more than one answer."""

    who: str
    choice: Choice
    default: Option
    others: Iterator[Option]  # worked out only for a table that looks at them


def spell(option: object) -> str:
    """An option as a command gives it."""
    match option:
        case None:
            return "no"
        case bool():
            return str(option).lower()
        case (int(column), int(row)):
            return spell_cell((column, row))
    return str(getattr(option, "id", option))
