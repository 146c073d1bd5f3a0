"""Playing the duels. Those of one number share their dice, so two runs can be compared duel by duel."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tussle.catalog import Extension
from tussle.errors import BadInput
from tussle.lab.audit.subject import HERO, Flip, Subject
from tussle.lab.chain import Progress
from tussle.lab.sampling import play_fights
from tussle.lab.study import Study
from tussle.lab.workers import in_order

MAX_ROUNDS = 40


class Match(NamedTuple):
    maneuver: str
    opponent: str
    flip: Flip | None = None


class Duel(NamedTuple):
    won: bool
    rounds: int | None  # None if it was unfinished
    deeds: frozenset[tuple[tuple[str, str, bool | None], int]]

    def uses(self, who: str, action: str) -> bool:
        return any(deed[:2] == (who, action) for deed, _ in self.deeds)


class Duels(NamedTuple):
    duels: Sequence[Duel]
    fault: str = ""  # why there are none


@dataclass(frozen=True)
class Arena:
    subject: Subject
    seed: int
    workers: int | None
    progress: Progress

    def play(self, stage: str, matches: Sequence[Match], duels: int) -> dict[Match, Duels]:
        """Each stage has dice of its own."""
        matches = list(dict.fromkeys(matches))
        portable = not any(isinstance(addon, Extension) for addon in self.subject.addons)
        work = partial(_run, self.subject, f"{self.seed}/{stage}", duels)
        runs = {}
        for match, run in zip(matches, in_order(work, matches, self.workers if portable else 1), strict=True):
            runs[match] = run
            self.progress(f"duels for {stage}", len(runs) * duels, len(matches) * duels)
        return runs


def study_of(subject: Subject, match: Match, *, hero_first: bool) -> Study:
    encounter = subject.duel(match.opponent, match.maneuver, hero_first=hero_first, flip=match.flip)
    study, more = Study(encounter, subject.loaded), subject.playbook.until
    return Study(encounter, subject.loaded, ",".join([*map(str, study.ends), *more])) if more else study


def _run(subject: Subject, seed: str, duels: int, match: Match) -> Duels:
    try:
        studies = [study_of(subject, match, hero_first=first) for first in (True, False)]
        return Duels([_duel(studies[number % 2], f"{seed}/{match.opponent}/{number}") for number in range(duels)])
    except BadInput as fault:  # one action that a plain tactic cannot play should not cost the whole report
        return Duels([], str(fault))


def _duel(study: Study, seed: str) -> Duel:
    tally = play_fights(study, 1, seed, MAX_ROUNDS)
    won = any(ending.winner == HERO for ending in tally.endings)
    return Duel(won, next(iter(tally.rounds), None), frozenset(tally.deeds.items()))
