"""One sampled fight, kept as an ordinary fight whose steps can be read, saved and undone."""

import secrets
from dataclasses import dataclass
from random import Random

from tussle.core.actions import Command
from tussle.core.choices import Option, Question, spell
from tussle.core.creature import Creature
from tussle.core.live import LiveTable
from tussle.core.remarks import Chose
from tussle.core.turns import open_fight
from tussle.fight.running import Fight, Step, fight_of
from tussle.lab.exact import check_rounds
from tussle.lab.referee import Over, RefereedTable
from tussle.lab.sampling import SeatedReferee
from tussle.lab.study import Assumptions, Ending, Study
from tussle.spelling import counted


@dataclass(frozen=True)
class SampledFight:
    fight: Fight
    """It stands at its end, and is held in memory until it is saved."""
    winner: str | None
    """The side that won. None for a draw, or if the fight is unfinished."""
    verdict: str
    """Who won, when and how. It is also the last line of the log."""
    assumed: Assumptions


class _LoggedTable(RefereedTable, LiveTable):
    """Keeps each command that the referee settles on as a step, with its log."""

    def __init__(self, study: Study, seed: int) -> None:
        super().__init__(study.scene, study.start, Random(str(seed)))
        self.referee(study)
        self.steps: list[Step] = []
        self.ending: Ending | None = None
        self.verdict = ""

    def play(self, max_rounds: int) -> None:
        if self.state.turn:
            self.note(f"This goes on from round {self.study.round} of another fight. It is {self.state.turn}'s turn.")
        else:
            open_fight(self, roll_initiative=False)
        self._keep("")
        while not self.ending and self.rounds_begun < max_rounds:
            self.step()
        self.verdict = self.verdict or f"Nobody has won after {counted(max_rounds, 'round')}."
        self.note(self.verdict)
        last = self.steps.pop()
        self.steps.append(last._replace(events=[*last.events, *self.events]))

    def _keep(self, command: str) -> None:
        self.steps.append(Step(command, list(self.events), self.succeeded, self.state, self._round_number))
        self.events.clear()

    @property
    def _round_number(self) -> int:
        return self.study.round + self.rounds_begun

    def has_done(self, command: Command) -> None:
        self._keep(str(command))

    def end_turn(self) -> None:
        super().end_turn()
        self._keep(str(self._next))

    def turn_has_ended(self, creature: Creature) -> None:
        """The command that ends the fight is let finish, so that people can play on from it."""
        try:
            super().turn_has_ended(creature)
        except Over as over:
            winner, how = self.ending = over.ending
            self.verdict = (
                f"Won by {winner} in round {self._round_number}: the losers are {how}."
                if winner
                else f"A draw in round {self._round_number}: everybody is {how}."
            )

    def _ask(self, question: Question[Option], default: Option) -> Option:
        """The log has every answer, whether it is a default, a tactic's or the automatic player's."""
        logged = len(self.events)
        answer = super()._ask(question, default)
        if len(self.events) == logged and question.choice.asked:
            self.log(Chose(question.who, question.choice.name, spell(answer), "asked"))
        return answer


class _AutomaticLoggedTable(_LoggedTable, SeatedReferee):
    def __init__(self, study: Study, seed: int) -> None:
        self.player, self._declaring = study.player, False
        super().__init__(study, seed)

    def declare(self) -> bool:
        self._declaring = True
        declared = super().declare()
        self._declaring = False
        return declared

    def carries_out(self, command: Command) -> bool:
        if (done := super().carries_out(command)) and self._declaring:
            self._keep(str(command))
        return done


def one_fight_of(study: Study, seed: int | None = None, max_rounds: int = 100) -> SampledFight:
    check_rounds(max_rounds)
    seed = secrets.randbelow(10**9) if seed is None else seed
    table = (_AutomaticLoggedTable if study.automatic else _LoggedTable)(study, seed)
    table.play(max_rounds)
    fight = fight_of(study.scene, seed, study.addons, table.steps)
    return SampledFight(fight, table.ending.winner if table.ending else None, table.verdict, study.assumptions)
