"""What a result rests on, in the words that the command line and the browser table both use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.spelling import counted, listing

if TYPE_CHECKING:
    from tussle.lab.results import Advice
    from tussle.lab.study import Assumptions


def rules(assumed: Assumptions) -> str:
    options = ", ".join(f"{name}={str(value).lower()}" for name, value in assumed.options.items()) or "default options"
    ends = f"a side loses when all of it is {listing(assumed.until, 'or')}" if assumed.until else "nobody ever wins"
    return f"{' + '.join([assumed.ruleset, *assumed.addons])} with {options}; {ends}"


def tactics(assumed: Assumptions) -> list[str]:
    """A line for each tactic, with all who keep to it."""
    alike: dict[str, list[str]] = {}
    for who, tactic in assumed.tactics.items():
        alike.setdefault("; ".join(tactic), []).append(who)
    return [f"{', '.join(names)}: {tactic}" for tactic, names in alike.items()]


def method_of_advice(advice: Advice) -> str:
    return (
        f"Estimates. The first is from {counted(advice.fights, 'sampled fight')} (±{advice.margin:.0%}, --seed "
        f"{advice.seed}), and the others differ from it by what the automatic player's search found"
    )


def roughly(chance: float) -> str:
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"~{chance:.0%}"
