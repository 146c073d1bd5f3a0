"""How much each ruling matters, under the tactic that feels it most."""

from collections.abc import Sequence

from tussle.lab.audit.duels import Arena, Match
from tussle.lab.audit.estimates import change
from tussle.lab.audit.maneuvers import wins
from tussle.lab.audit.results import Ruling
from tussle.lab.audit.subject import Flip

_DUELS_FOR_A_TRIAL = 40  # one trial duel for so many that are measured


def rulings(arena: Arena, flips: Sequence[Flip], tactics: Sequence[str], duels: int) -> list[Ruling]:
    """Largest first. Trials pick the tactic, and fresh dice measure it, so that a lucky pick inflates nothing."""

    def matches(tactic: str, flip: Flip | None) -> list[Match]:
        return [Match(tactic, opponent, flip) for opponent in arena.subject.opponents]

    everything = [match for flip in (None, *flips) for tactic in tactics for match in matches(tactic, flip)]
    trials = arena.play("trying rulings", everything if flips else [], max(duels // _DUELS_FOR_A_TRIAL, 2))

    def felt(tactic: str, flip: Flip) -> int:
        """A duel that goes differently counts once, and one with another winner twice."""
        return sum(
            (old != new) + (old.won != new.won)
            for match in matches(tactic, flip)
            for old, new in zip(trials[match._replace(flip=None)].duels, trials[match].duels, strict=False)
        )

    best = {flip: max(tactics, key=lambda tactic: felt(tactic, flip)) for flip in flips}
    chosen = {flip: tactic for flip, tactic in best.items() if felt(tactic, flip)}
    both_ways = [match for flip, tactic in chosen.items() for way in (None, flip) for match in matches(tactic, way)]
    runs = arena.play("rulings", both_ways, max(duels // 2, 2))

    def ruling(flip: Flip) -> Ruling:
        own = [run for match, run in (*trials.items(), *runs.items()) if match.flip == flip]
        fault = max(run.fault for run in own)
        tried = sum(len(run.duels) for match, run in trials.items() if match.flip == flip)
        if not (tactic := chosen.get(flip)):
            return Ruling(*flip, None, None, tried, fault)
        played = [one for one in matches(tactic, flip) if runs[one].duels and runs[one._replace(flip=None)].duels]
        before, after = wins(runs, [one._replace(flip=None) for one in played]), wins(runs, played)
        return Ruling(*flip, tactic, change(before, after, len(chosen)) if played else None, tried, fault)

    return sorted(map(ruling, flips), key=lambda one: -abs(one.change.value) if one.change else 1)
