"""An audit of a whole ruleset: what its maneuvers are worth, and where it sticks. See docs/audit.md."""

import secrets
from collections.abc import Sequence

from tussle import limits
from tussle.catalog import AddonSource
from tussle.errors import BadInput
from tussle.files.encounters import Source
from tussle.lab.audit.duels import MAX_ROUNDS, Arena, Match, study_of
from tussle.lab.audit.estimates import share
from tussle.lab.audit.maneuvers import locks, wins, worths
from tussle.lab.audit.odds import menu_odds
from tussle.lab.audit.playbook import BASELINE
from tussle.lab.audit.results import Assumed, Audit
from tussle.lab.audit.rulings import rulings
from tussle.lab.audit.subject import flips, subject_of
from tussle.lab.chain import Progress, quietly

__all__ = ["Audit", "audit_of"]


def audit_of(
    source: Source,
    duels: int,
    *,
    addons: Sequence[AddonSource] = (),
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = quietly,
) -> Audit:
    """Audit a ruleset, an add-on or an encounter, with so many `duels` for each tactic against each opponent."""
    if duels < 2:
        raise BadInput(f"the duels must be at least 2, so that each side can go first, not {duels}")
    subject = subject_of(source, addons)
    book, opponents = subject.playbook, subject.opponents
    tactics = [BASELINE, *book.maneuvers]
    limits.FIGHTS.check(duels * len(tactics) * len(opponents))
    study = study_of(subject, Match(BASELINE, opponents[0]), hero_first=True)
    scene, ruleset = study.scene, study.scene.ruleset
    odds = menu_odds(subject)

    arena = Arena(subject, secrets.randbelow(10**9) if seed is None else seed, workers, progress)
    runs = arena.play("maneuvers", [Match(tactic, one) for tactic in tactics for one in opponents], duels)
    if fault := max(runs[Match(BASELINE, one)].fault for one in opponents):
        raise BadInput(fault)
    maneuvers = worths(subject, ruleset, runs)
    in_use = [BASELINE, *(one.maneuver for one in maneuvers if one.against and not one.fault)]
    return Audit(
        title=scene.title or " + ".join([ruleset.title, *ruleset.addons]),
        hero=subject.hero,
        duels=duels,
        seed=arena.seed,
        baseline={one: share(wins(runs, [Match(BASELINE, one)])) for one in opponents},
        maneuvers=maneuvers,
        odds=odds,
        locks=locks(runs),
        rulings=rulings(arena, [one for one in flips(scene) if one.option not in book.skip], in_use, duels),
        assumed=Assumed(
            ruleset=ruleset.name,
            addons=list(ruleset.addons),
            options={name: value if isinstance(value, int) else str(value) for name, value in scene.options},
            sheets=subject.sheets,
            tactics={name: book.tactic(name) for name in tactics},
            skipped=book.skip,
            until=study.assumptions.until,
            max_rounds=MAX_ROUNDS,
        ),
    )
