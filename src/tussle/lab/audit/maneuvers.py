"""What each maneuver is worth, and which tactics leave a duel unfinished."""

from collections.abc import Mapping, Sequence

from tussle.core.ruleset import Ruleset
from tussle.lab.audit.duels import Duels, Match
from tussle.lab.audit.estimates import Figure, change, share
from tussle.lab.audit.playbook import BASELINE
from tussle.lab.audit.results import NEGLIGIBLE, Lock, Verdict, Worth
from tussle.lab.audit.subject import Subject

_RARE = 0.02  # a share of unfinished duels that may be only a few slow ones


def wins(runs: Mapping[Match, Duels], matches: Sequence[Match]) -> list[bool]:
    return [duel.won for match in matches for duel in runs[match].duels]


def worths(subject: Subject, ruleset: Ruleset, runs: Mapping[Match, Duels]) -> list[Worth]:
    """Best first."""
    book = subject.playbook
    comparisons = len(book.maneuvers) * (len(subject.opponents) + 1)

    def gain(maneuver: str, opponents: Sequence[str]) -> Figure:
        before, after = (wins(runs, [Match(name, one) for one in opponents]) for name in (BASELINE, maneuver))
        return change(before, after, comparisons)

    def worth(maneuver: str) -> Worth:
        action, own = book.key_action(maneuver, ruleset), {one: runs[Match(maneuver, one)] for one in subject.opponents}
        used_on = [one for one, run in own.items() if any(duel.uses(subject.hero, action) for duel in run.duels)]
        against = {one: gain(maneuver, [one]) for one in used_on}
        average = gain(maneuver, used_on) if used_on else None
        fault = max(run.fault for run in own.values())
        return Worth(maneuver, _verdict(average, list(against.values())), average, against, fault)

    return sorted(map(worth, book.maneuvers), key=lambda one: -one.average.value if one.average else 2)


def _verdict(average: Figure | None, each: Sequence[Figure]) -> Verdict:
    """Always and never are claims about every opponent, so every interval must bear them out."""
    if average is None:
        return Verdict.UNUSED
    if average.clear and average.value > 0:
        return Verdict.ALWAYS if all(one.low > 0 for one in each) else Verdict.BETTER
    if any(one.clear and one.value > 0 for one in each):
        return Verdict.SOMETIMES
    if average.clear:
        return Verdict.NEVER if all(one.high < NEGLIGIBLE for one in each) else Verdict.WORSE
    return Verdict.UNCLEAR


def locks(runs: Mapping[Match, Duels]) -> list[Lock]:
    found = (
        Lock(match.maneuver, match.opponent, share([duel.rounds is None for duel in run.duels]))
        for match, run in runs.items()
        if run.duels
    )
    return sorted((one for one in found if one.unfinished.low > _RARE), key=lambda one: -one.unfinished.value)
