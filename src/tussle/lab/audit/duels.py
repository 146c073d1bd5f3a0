"""Playing the duels. Those of one number share their dice, so two runs can be compared duel by duel."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from tussle.catalog import Extension
from tussle.core.fields import Options
from tussle.core.scene import Scene
from tussle.errors import BadInput
from tussle.lab.audit.subject import HERO, OPPONENT, Subject
from tussle.lab.chain import Progress
from tussle.lab.referee import Deed
from tussle.lab.sampling import play_fights
from tussle.lab.study import Study
from tussle.lab.workers import in_order
from tussle.tactics.written import AUTO

MAX_ROUNDS = 40
AS_WRITTEN = "everything allowed"
TRIALS = 20
"""The first duels of a plain match, in which the options that the rules read are noted."""

Value = bool | int | float | str


class Match(NamedTuple):
    """A pairing, plain or with one difference: a maneuver barred to one side, an option changed, or another plan."""

    pairing: str
    barred: str = ""
    side: str = HERO
    option: str = ""
    value: Value = False
    replanned: bool = False  # the player searches from the opening in which the opponent goes first

    @property
    def plain(self) -> "Match":
        return Match(self.pairing)

    @property
    def tactic(self) -> str:
        return f"{AUTO} without={self.barred}" if self.barred else AUTO

    @property
    def tactic_name(self) -> str:
        return f"without {self.barred}" if self.barred else AS_WRITTEN


class Duel(NamedTuple):
    winner: str | None
    rounds: int | None  # None if it was unfinished
    deeds: Mapping[Deed, int]  # by side, under the names that `without=` takes

    def uses(self, side: str, name: str) -> bool:
        return any(deed[:2] == (side, name) for deed in self.deeds)


class Run(NamedTuple):
    duels: Sequence[Duel]
    options_read: Mapping[str, int] = {}  # in how many of the trial duels
    fault: str = ""  # why there are none

    def wins(self, side: str) -> list[bool]:
        return [duel.winner == side for duel in self.duels]


Runs = Mapping[Match, Run]


@dataclass(frozen=True)
class Arena:
    subject: Subject
    duels: int
    search: int
    seed: int
    workers: Executor | int | None
    progress: Progress

    def play(self, what: str, matches: Sequence[Match]) -> dict[Match, Run]:
        portable = not any(isinstance(addon, Extension) for addon in self.subject.addons)
        played = in_order(
            partial(_run, self.subject, self.seed, self.duels, self.search), matches, self.workers if portable else 1
        )
        runs: dict[Match, Run] = {}
        self.progress(what, 0, len(matches))
        for match, run in zip(matches, played, strict=True):
            runs[match] = run
            self.progress(what, len(runs), len(matches))
        return runs


def study_of(subject: Subject, match: Match) -> Study:
    tactics = {HERO: AUTO, OPPONENT: AUTO, match.side: match.tactic}
    encounter = subject.duel(match.pairing, tactics, {match.option: match.value} if match.option else {})
    study, more = Study(encounter, subject.loaded), subject.data.until
    return Study(encounter, subject.loaded, ",".join([*map(str, study.ends), *more])) if more else study


def _run(subject: Subject, seed: int, duels: int, search: int, match: Match) -> Run:
    try:
        study = study_of(subject, match)
        openings = study.start, study.start._replace(order=study.start.order[::-1])
        study.start = openings[match.replanned]
        study.search_with(search)  # one search serves, whoever goes first
        scene = study.scene
        sides = {sheet.id: sheet.side for sheet in scene.sheets}
        played, read, times_read = [], set[str](), Counter[str]()
        noting = _noting(scene.options, read)
        for number in range(duels):
            read.clear()
            study.start = openings[number % 2]
            study.scene = _afresh(scene, noting) if number < TRIALS and match == match.plain else scene
            tally = play_fights(study, 1, f"{seed}/{match.pairing}/{number}", MAX_ROUNDS)
            winner = next((ending.winner for ending in tally.endings), None)
            deeds = {deed._replace(who=sides[deed.who]): times for deed, times in tally.deeds.items()}
            played.append(Duel(winner, next(iter(tally.rounds), None), deeds))
            times_read.update(read)
    except BadInput as fault:  # one value that the rules cannot take should not cost the whole report
        return Run([], fault=str(fault))
    return Run(played, times_read)


def _noting(options: Options, read: set[str]) -> Options:
    """The same options, which add to `read` the name of each that is looked at."""
    kind, values = type(options), dict(options)

    def look(self: Options, name: str) -> Any:
        if name in values:
            read.add(name)
        return object.__getattribute__(self, name)

    noting: type[Options] = type(kind.__name__, (kind,), {"__getattribute__": look, "__module__": __name__})
    return noting.model_construct(**values)


def _afresh(scene: Scene, options: Options) -> Scene:
    """One that has worked nothing out yet. The player keeps the first, so what it only thinks of is not noted."""
    return Scene(scene.ruleset, options, scene.grid.terrain, scene.sheets)
