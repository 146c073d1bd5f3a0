"""The events that change nothing, and explain: what was rolled, chosen, paid and noticed."""

from typing import Literal, NamedTuple

from tussle.core.grid import Cell
from tussle.core.modifiers import Modifier, spell_terms, total
from tussle.core.wording import answer_in_words, deed_in_words

How = Literal["rolled", "typed", "called", "automatic", "aside"]


class Rolled(NamedTuple):
    who: str
    label: str
    dice: str
    faces: tuple[int, ...]  # none, when a player called out the total
    natural: int | None
    times: int
    modifiers: tuple[Modifier, ...]
    total: int
    how: How
    against: str = ""
    difficulty: tuple[Modifier, ...] = ()
    success: bool | None = None

    def tell(self) -> str:
        verb = "counts" if self.how == "automatic" else "rolls"
        return f"{self.who} {verb} {self.label}: {self._sum()}{self._verdict()}."

    def _sum(self) -> str:
        if self.how == "called":
            return f"{self.total} in all" + ("" if self.natural is None else f" (natural {self.natural})")
        shown = f"{self.natural}" if len(self.faces) < 2 else f"{self.natural} [{', '.join(map(str, self.faces))}]"
        dice = f"{shown} on {self.dice}" + (f" × {self.times}" if self.times != 1 else "") if self.faces else "0"
        terms = spell_terms(self.modifiers)
        return f"{dice}{terms}".removeprefix("0 + ") + (f" = {self.total}" if terms or self.times != 1 else "")

    def _verdict(self) -> str:
        if not self.against:
            return ""
        needed = total(self.difficulty)
        parts = spell_terms(self.difficulty).removeprefix(" + ").strip()
        against = f" against {self.against} {needed}" + (f" ({parts})" if parts not in ("", str(needed)) else "")
        margin, word = self.total - needed, "success" if self.success else "failure"
        if not margin:
            return f"{against}: {word} on a tie"
        if (margin > 0) != self.success:
            return f"{against}: {word} on a natural {self.natural}"
        return f"{against}: {word} by {abs(margin)}"


class Chose(NamedTuple):
    who: str
    choice: str
    answer: str
    how: Literal["given", "asked", "standing", "default"]
    question: str = ""

    def tell(self) -> str:
        why = {"asked": "", "standing": " (its standing answer)", "default": " (the default)"}
        answer = deed_in_words(self.answer) if " " in self.answer else answer_in_words(self.answer)
        said = f"{self.who} chooses {answer}" + ("" if self.question else f" for {self.choice}")
        return f"{self.question} {said}{why[self.how]}.".lstrip() if self.how in why else ""


class Paid(NamedTuple):
    who: str
    cost: str

    def tell(self) -> str:
        return f"{self.who} spends {self.cost}."


class Found(NamedTuple):
    """Somebody enters a hidden hazard, which is hidden no longer once the command is over."""

    who: str
    hazard: str
    at: Cell

    def tell(self) -> str:
        return f"{self.who} enters the hidden {self.hazard}."


class Noted(NamedTuple):
    text: str

    def tell(self) -> str:
        return self.text
