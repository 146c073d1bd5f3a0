"""The audit in a few lines, for the head of the report and for the terminal."""

from typing import NamedTuple

from tussle.lab.audit.figures import points
from tussle.lab.audit.results import Audit, Verdict, Worth


class Finding(NamedTuple):
    heading: str
    basis: str
    entries: list[str]
    section: str


def findings(audit: Audit) -> list[Finding]:
    def scope(worth: Worth) -> str:
        return f" (used only on {', '.join(worth.against)})" * (len(worth.against) < len(audit.baseline))

    def judged(heading: str, verdict: Verdict) -> Finding:
        found = [
            f"{one.maneuver} {points(one.average)}{scope(one)}"
            for one in audit.maneuvers
            if one.average and one.verdict is verdict
        ]
        return Finding(heading, "sampled", found, "worth")

    good_against = (
        (
            one.maneuver,
            [f"{name} {points(gain)}" for name, gain in one.against.items() if gain.clear and gain.value > 0],
        )
        for one in audit.maneuvers
        if one.verdict is not Verdict.ALWAYS
    )
    situational = [f"{maneuver} against {', '.join(gains)}" for maneuver, gains in good_against if gains]
    stuck = [f"{one.command} against {', '.join(one.stuck)}" for one in audit.odds if one.stuck]
    locked: dict[str, list[str]] = {}
    for lock in audit.locks:
        locked.setdefault(lock.maneuver, []).append(lock.opponent)
    locks = [f"{maneuver} against {', '.join(opponents)}" for maneuver, opponents in locked.items()]
    rulings = [
        f"{one.option} = {str(one.to).lower()} {points(one.change)}"
        for one in audit.rulings
        if one.change and one.change.clear
    ]
    return [
        judged("Always worth using", Verdict.ALWAYS),
        Finding("Good against some", "sampled", situational, "opponents"),
        judged("Never worth using", Verdict.NEVER),
        Finding("Stuck at 5% or 95%", "exact", stuck, "odds"),
        Finding("Duels that do not end", "sampled", locks, "locks"),
        Finding("Rulings that matter", "sampled", rulings, "rulings"),
    ]


def faults(audit: Audit) -> list[str]:
    broken = [(one.maneuver, one.fault) for one in audit.maneuvers] + [(one.option, one.fault) for one in audit.rulings]
    return [f"{name} could not be played in full: {fault}" for name, fault in broken if fault]
