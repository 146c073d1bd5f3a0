"""What a paused action is waiting for, and reading the answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tussle.core.choices import Question, spell
from tussle.core.live import Answer
from tussle.core.rolls import Result, RollCall
from tussle.dice import Dice
from tussle.errors import BadInput
from tussle.spelling import counted, plain, whole_number


@dataclass(frozen=True)
class Prompt:
    who: str
    """The combatant whose choice, or roll, it is."""
    kind: Literal["choice", "dice"]
    key: str
    """The key that would have answered it in the command."""
    question: str
    options: Sequence[str]
    """Every possible answer to a choice. For dice, give the faces, `=TOTAL`, `=TOTAL natural N` or `roll`."""
    default: str
    labels: Mapping[str, str]
    """A few words on some of the options, such as what they cost."""


class ChoiceNeeded:
    def __init__(self, question: Question[Any], names: Sequence[str]) -> None:
        self._question, self._names = question, names
        options = {spell(option): option for option in question.legal()}
        labels = {name: option.label for name, option in options.items() if hasattr(option, "label")}
        choice = question.choice
        self.prompt = Prompt(
            question.who, "choice", choice.name, choice.question, tuple(options), next(iter(options)), labels
        )

    def read(self, text: str) -> Answer:
        return spell(self._question.resolve(self._question.choice.read(text, self._names)))


class DiceNeeded:
    def __init__(self, call: RollCall) -> None:
        self._dice = Dice(call.dice.pools)
        purpose = call.label if call.label.startswith("to ") else f"for {call.label}"
        question = f"Roll {self._dice} {purpose} ({call.bonus:+})."
        self.prompt = Prompt(call.who, "dice", "dice", question, (), "roll", {})

    def read(self, text: str) -> Answer:
        text = plain(text)
        if text == "roll":
            return []
        if called := re.fullmatch(r"(?:=|total) *([+-]?[0-9]+)(?: +nat(?:ural)?[ =]*([0-9]+))?", text):
            natural = whole_number(called[2]) if called[2] else None
            self._dice.check([] if natural is None else [natural])
            return Result(whole_number(called[1]), natural)
        faces = list(map(whole_number, re.split(r"[\s,]+", text)))
        if len(faces) != (needed := len(self._dice.each_die)):
            raise BadInput(f"{self._dice} takes {counted(needed, 'face')}; for a finished total, write =TOTAL")
        self._dice.check(faces)
        return faces
