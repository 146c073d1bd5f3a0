"""An audit of a whole ruleset: what its maneuvers are worth when both sides play well. See docs/audit.md."""

import secrets
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

from tussle import limits
from tussle.catalog import AddonSource
from tussle.errors import BadInput
from tussle.files.encounters import Source
from tussle.lab.audit.candidates import candidates
from tussle.lab.audit.data import LEAST_SEARCH
from tussle.lab.audit.duels import MAX_ROUNDS, Arena, Match, Runs, study_of
from tussle.lab.audit.estimates import drifts, share
from tussle.lab.audit.maneuvers import locks, second_runs, uses_of, worths
from tussle.lab.audit.odds import menu_odds
from tussle.lab.audit.results import Assumed, Audit
from tussle.lab.audit.rulings import changed_runs, rulings, variants
from tussle.lab.audit.subject import HERO, subject_of
from tussle.lab.chain import Progress, quietly
from tussle.lab.study import Study

__all__ = ["DUELS", "RULINGS", "Audit", "audit_of"]

DUELS, RULINGS = 200, 12

_SPECIAL = "only some creatures have it, and none of these chose it"
_UNVARIED = "it is an option with no other value to step to, such as dice"


def audit_of(
    source: Source,
    duels: int = DUELS,
    *,
    addons: Sequence[AddonSource] = (),
    creatures: Sequence[Path] = (),
    levels: Sequence[str] = (),
    most_rulings: int = RULINGS,
    search: int | None = None,
    seed: int | None = None,
    workers: Executor | int | None = None,
    progress: Progress = quietly,
) -> Audit:
    """Audit a ruleset, an add-on or an encounter, with so many `duels` in each run."""
    if duels < 2:
        raise BadInput(f"the duels must be at least 2, so that each side can go first, not {duels}")
    if most_rulings < 0:
        raise BadInput(f"the rulings must be at least 0, not {most_rulings}")
    if search is not None and search < LEAST_SEARCH:
        raise BadInput(f"the search must be at least {LEAST_SEARCH}, not {search}")
    subject = subject_of(source, addons, creatures, levels)
    matches, data = list(map(Match, subject.pairings)), subject.data
    limits.FIGHTS.check(duels * (2 * len(matches) + most_rulings))
    study = study_of(subject, matches[0])
    scene, ruleset = study.scene, study.scene.ruleset
    odds = menu_odds(subject, ruleset)

    arena = Arena(
        subject, duels, search or data.search, secrets.randbelow(10**9) if seed is None else seed, workers, progress
    )
    again = {match: match._replace(replanned=True) for match in matches}
    runs = arena.play("runs with everything allowed (step 1 of 2)", [*matches, *again.values()])
    if fault := max(run.fault for run in runs.values()):
        raise BadInput(fault)
    plain = {match: runs[match] for match in matches}
    drift = drifts({one.pairing: (runs[one].wins(HERO), runs[other].wins(HERO)) for one, other in again.items()})

    found, changes = candidates(ruleset, data), list(variants(scene, data.skip))
    uses = uses_of([one for one in found if not one.obstacle], plain)
    unweighed = {one.name: one.obstacle for one in found if one.obstacle}
    unweighed |= {name: _SPECIAL for name, chosen in uses.items() if name in data.special and not chosen}
    varied = {*data.skip, *(one.option for one in changes)}
    unweighed |= {name: _UNVARIED for name, _ in scene.options if name not in varied}
    weighed = [one for one in found if one.name not in unweighed]

    others = [*second_runs(subject, uses), *changed_runs(subject, scene, changes, plain, most_rulings)]
    runs |= arena.play("runs with one thing changed (step 2 of 2)", others)
    pairings = list(subject.pairings.values())
    return Audit(
        title=scene.title or " + ".join([ruleset.title, *ruleset.addons]),
        hero=pairings[0].hero.id,
        duels=duels,
        seed=arena.seed,
        baseline={match.pairing: share(run.wins(HERO)) for match, run in plain.items()},
        maneuvers=worths(weighed, uses, runs, drift),
        odds=odds,
        locks=locks(runs),
        rulings=rulings(changes, runs, drift),
        assumed=_assumed(arena, study, runs),
        replanned={one.pairing: share(runs[one].wins(HERO)) for one in again.values()},
        levels={one.level: [other.name for other in pairings if other.level == one.level] for one in pairings},
        unweighed=unweighed,
        warnings=subject.warnings,
    )


def _assumed(arena: Arena, study: Study, runs: Runs) -> Assumed:
    subject, scene = arena.subject, study.scene
    return Assumed(
        ruleset=scene.ruleset.name,
        addons=list(scene.ruleset.addons),
        options={name: value if isinstance(value, int) else str(value) for name, value in scene.options},
        sheets={one.name: one.sheet for _, *fighters in subject.pairings.values() for one in fighters},
        tactics={match.tactic_name: [match.tactic] for match in runs},
        skipped=subject.data.skip,
        until=study.assumptions.until,
        max_rounds=MAX_ROUNDS,
        search=arena.search,
    )
