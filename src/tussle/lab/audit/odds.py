"""The exact chances on the hero's menu, and which of them the dice can hardly move."""

from collections import defaultdict
from fractions import Fraction

from tussle.fight.starting import load
from tussle.lab.audit.results import CEILING, FLOOR, Odds
from tussle.lab.audit.subject import Subject


def menu_odds(subject: Subject) -> list[Odds]:
    lines: dict[tuple[str, str], dict[str, Fraction]] = defaultdict(dict)
    for opponent in subject.opponents:
        fight = load(subject.duel(opponent, hero_first=False), seed=0, addons=subject.loaded)
        fight.run("next")  # so that nobody is still caught unready
        for offer in fight.actions():
            if offer.target == opponent and offer.chance is not None:
                keys = [word for word in offer.command.split() if "=" in word]
                lines[offer.action, " ".join([offer.action, *keys])][opponent] = offer.chance
    odds, shown = [], defaultdict[str, set[tuple[str, Fraction]]](set)
    for (action, command), chances in lines.items():
        # A variant earns a line only by odds of its own, and what takes no roll earns none.
        if not shown[action].issuperset(chances.items()) and min(chances.values()) < 1:
            shown[action].update(chances.items())
            stuck = [name for name, chance in chances.items() if chance <= FLOOR or CEILING <= chance < 1]
            odds.append(Odds(command, chances, stuck))
    return odds
