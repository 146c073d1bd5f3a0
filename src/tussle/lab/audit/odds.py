"""The exact chances on the hero's menu, and which of them the dice can hardly move."""

from collections import defaultdict
from fractions import Fraction

from tussle.core.actions import Role
from tussle.core.ruleset import Ruleset
from tussle.fight.starting import load
from tussle.lab.audit.results import CEILING, FLOOR, Odds
from tussle.lab.audit.subject import Subject


def menu_odds(subject: Subject, ruleset: Ruleset) -> list[Odds]:
    lines: dict[tuple[str, str], dict[str, Fraction]] = defaultdict(dict)
    for name, pairing in subject.pairings.items():
        encounter = subject.duel(name)
        for initiative, combatant in enumerate(encounter["combatants"]):
            combatant["initiative"] = initiative
        fight = load(encounter, seed=0, addons=subject.loaded)
        fight.run("next")  # so that nobody is still caught unready
        for offer in fight.actions():
            is_a_chore = ruleset.action[offer.action].role in (Role.TIMING, Role.HOUSEKEEPING)
            if offer.target == pairing.opponent.id and offer.chance is not None and not is_a_chore:
                keys = [word for word in offer.command.split() if "=" in word]
                lines[offer.action, " ".join([offer.action, *keys])][name] = offer.chance
    odds, shown = [], defaultdict[str, set[tuple[str, Fraction]]](set)
    for (action, command), chances in lines.items():
        # A variant earns a line only by odds of its own, and what takes no roll earns none.
        has_a_roll = min(chances.values()) < 1 or ruleset.action[action].rolls
        if not shown[action].issuperset(chances.items()) and has_a_roll:
            shown[action].update(chances.items())
            stuck = [name for name, chance in chances.items() if not FLOOR < chance < CEILING]
            odds.append(Odds(command, chances, stuck))
    return odds
