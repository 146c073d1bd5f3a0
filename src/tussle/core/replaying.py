"""The rolls and choices that a table has seen, kept for when their command is run again in another way."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tussle.core.remarks import How
from tussle.core.rolls import Result, RollCall
from tussle.dice import Dice

LATE_BONUS = "added bonus"

Told = Mapping[str, Any]
"""An event, as the journal has it."""


class SeenRoll(NamedTuple):
    result: Result
    faces: tuple[int, ...]
    how: How
    late_bonus: int


def is_thrown(event: Told) -> bool:
    """Whether it is a roll of dice, rather than one that the rules settle."""
    return bool(event["type"] == "rolled" and event["how"] != "automatic" and event["dice"] != "0")


def _occasion(event: Told) -> tuple[str, ...]:
    return (event["who"], event["label"], event["dice"]) if "dice" in event else (event["who"], event["choice"])


class Replay:
    """Each is given once, to the first roll or choice of the same creature that is for the same thing."""

    def __init__(self, events: Iterable[Told] = ()) -> None:
        self.left = [
            event
            for event in events
            if is_thrown(event) or (event["type"] == "chose" and event["how"] in ("asked", "default"))
        ]

    def _take(self, *occasion: str) -> Told | None:
        found = next((index for index, event in enumerate(self.left) if _occasion(event) == occasion), None)
        return None if found is None else self.left.pop(found)

    def roll(self, call: RollCall) -> SeenRoll | None:
        if not self.left or not (event := self._take(call.who, call.label, str(Dice(call.dice.pools)))):
            return None
        faces, late = (
            tuple(event["faces"]),
            sum(one["value"] for one in event["modifiers"] if one["label"] == LATE_BONUS),
        )
        total = call.result(faces).total + late if faces else event["total"]
        return SeenRoll(Result(total, event["natural"]), faces, event["how"], late)

    def answer(self, who: str, choice: str) -> str | None:
        return str(event["answer"]) if (event := self._take(who, choice)) else None

    def after(self, events: Iterable[Told]) -> list[Told]:
        """What is left once these have come up."""
        for event in Replay(events).left:
            self._take(*_occasion(event))
        return self.left
