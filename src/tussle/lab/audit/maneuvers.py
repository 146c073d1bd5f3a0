"""What each maneuver is worth to the side that chooses it, and which duels go unfinished."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from tussle.lab.audit.candidates import Candidate
from tussle.lab.audit.duels import Match, Runs
from tussle.lab.audit.estimates import Figure, change, share
from tussle.lab.audit.results import NEGLIGIBLE, Lock, Use, Verdict, Worth
from tussle.lab.audit.subject import HERO, OPPONENT, Subject

_RUNS_FOR_A_PAIRING, _RUNS_AT_LEAST = 3, 24  # at most so many second runs, on average and in a small audit
_STRAY = 0.02  # a share of unfinished duels that may be only a few slow ones

Uses = Mapping[str, Mapping[str, Use]]
"""By maneuver, and by each pairing in which it was chosen."""


def uses_of(candidates: Sequence[Candidate], plain: Runs) -> Uses:
    def use(name: str, match: Match) -> Use:
        """The hero's, unless that is rare and the opponent's is more."""
        duels = plain[match].duels
        hero, opponent = (
            Use(side, sum(duel.uses(side, name) for duel in duels) / len(duels)) for side in (HERO, OPPONENT)
        )
        return opponent if hero.share < min(NEGLIGIBLE, opponent.share) else hero

    return {
        one.name: {match.pairing: found for match in plain if (found := use(one.name, match)).share}
        for one in candidates
    }


def second_runs(subject: Subject, uses: Uses) -> list[Match]:
    """Where each maneuver was chosen most at each level, then next most, and so on while the allowance lasts."""

    def most_first(name: str) -> list[Match]:
        by_level: dict[str, list[Match]] = {}
        for pairing, use in sorted(uses[name].items(), key=lambda one: -one[1].share):
            if use.share >= NEGLIGIBLE:
                by_level.setdefault(subject.pairings[pairing].level, []).append(Match(pairing, name, use.side))
        return _in_turn(list(by_level.values()))

    allowance = max(_RUNS_FOR_A_PAIRING * len(subject.pairings), _RUNS_AT_LEAST, len(uses))
    return _in_turn(list(map(most_first, uses)))[:allowance]


def _in_turn(lists: Sequence[Sequence[Match]]) -> list[Match]:
    return list(filter(None, chain(*zip_longest(*lists))))


def worths(candidates: Sequence[Candidate], uses: Uses, runs: Runs, drifts: Mapping[str, float]) -> list[Worth]:
    """Best first."""
    played = [match for match, run in runs.items() if match.barred and run.duels]
    comparisons = len(played) + len({match.barred for match in played})

    def gain(matches: Sequence[Match]) -> Figure:
        barred = [won for match in matches for won in runs[match].wins(match.side)]
        allowed = [won for match in matches for won in runs[match.plain].wins(match.side)]
        drift = sum(drifts[match.pairing] for match in matches) / len(matches) ** 2
        return change(barred, allowed, comparisons, drift)

    def worth(one: Candidate) -> Worth:
        own, chosen = [match for match in played if match.barred == one.name], uses[one.name]
        measured = {match.pairing: gain([match]) for match in own}
        against = {pairing: measured[pairing] for pairing in chosen if pairing in measured}
        average = gain(own) if own else None
        fault = max((run.fault for match, run in runs.items() if match.barred == one.name), default="")
        verdict = Verdict.FAILED if fault and not own else _verdict(average, list(against.values()), bool(chosen))
        return Worth(one.name, verdict, average, against, fault, one.kind, one.meaning, chosen, one.needs)

    return sorted(map(worth, candidates), key=lambda one: -one.average.value if one.average else 3 - bool(one.chosen))


def _verdict(average: Figure | None, each: Sequence[Figure], was_chosen: bool) -> Verdict:
    if average is None:
        return Verdict.RARE if was_chosen else Verdict.UNUSED
    if average.clear and average.value > 0:
        return Verdict.PAYS
    if any(one.clear and one.value > 0 for one in each):
        return Verdict.SOMETIMES
    if average.clear:
        return Verdict.MISJUDGED
    return Verdict.LITTLE if max(-average.low, average.high) < NEGLIGIBLE else Verdict.UNCLEAR


def locks(runs: Runs) -> list[Lock]:
    found = (
        Lock(match.tactic_name, match.pairing, share([duel.rounds is None for duel in run.duels]))
        for match, run in runs.items()
        if run.duels and not match.option and not match.replanned
    )
    return sorted((one for one in found if one.unfinished.low > _STRAY), key=lambda one: -one.unfinished.value)
