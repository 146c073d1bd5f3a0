"""Requirements that many d20 actions have. Each gives the reason to refuse, if there is one."""

from tussle.rulesets.d20.creature import D20Creature


def at_most_one_size_larger(attacker: D20Creature, target: D20Creature) -> str | None:
    """The target is at most one size larger than you."""
    if target.sheet.size > attacker.sheet.size + 1:
        return f"{target} is {target.sheet.size}, more than one size larger than {attacker}"
    return None
