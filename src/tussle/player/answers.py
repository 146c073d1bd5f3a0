"""Which answers to a choice are worth trying."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from tussle.core.choices import Kind, Option, Question, spell
from tussle.core.creature import Creature
from tussle.core.table import Table
from tussle.tactics.automatic import Without, used_by

_MOST_CELLS = 3


def worth_trying(question: Question[Option], creature: Creature, without: Without) -> dict[str, Option]:
    """By their spelling, the default first. None at all where the choice is not the player's to make."""
    choice = question.choice
    if choice.game_masters or choice.kind is Kind.COMMAND:
        return {}
    default = next(question.legal())
    if choice.kind is Kind.CELL:
        legal = [default, *_in_hazards(question, creature)]
    elif choice.kind is Kind.NUMBER:
        legal = [default, *_telling_numbers(question)]
    else:
        legal = _least_and_most(list(question.legal())) if choice.kind is Kind.LIST else list(question.legal())
    allowed = [answer for answer in legal if used_by(choice, answer, default) not in without] if without else legal
    return {spell(answer): answer for answer in allowed}


def is_a_key(table: Table, question: Question[Any]) -> bool:
    """Whether a choice is the actor's own and comes up before any roll, so that a command can give it."""
    return question.who == table.actor and not table.committed and not question.choice.reaction


def _in_hazards(question: Question[Any], creature: Creature) -> list[Any]:
    traps = creature.grid.terrain.traps
    return (
        [cell for cell in question.among if cell in traps and not question.unless(cell)][:_MOST_CELLS] if traps else []
    )


def _telling_numbers(question: Question[Any]) -> list[Any]:
    """Those that the rule has a word for, such as `enough`, and the ends and the middle of the range."""
    among = question.among
    wanted = [*(number() for number in question.named.values()), among[0], among[len(among) // 2], among[-1]]
    return [number for number in wanted if number in among and not question.unless(number)]


def _least_and_most(entries: Sequence[Option]) -> list[Option]:
    """Of `word:1`, `word:2` and so on."""

    def word(entry: Option) -> str:
        return spell(entry).partition(":")[0]

    alike = (list(group) for _, group in groupby(entries, word))
    return [entry for group in alike for entry in (group[0], group[-1])]
