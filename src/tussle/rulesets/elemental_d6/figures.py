"""The numbers on an Elemental D6 card."""

from collections.abc import Iterator

from tussle.core.figures import Figure, Heading, call_for, weapon_figure
from tussle.core.rolls import RollCall
from tussle.core.stats import Matchup
from tussle.dice import Dice
from tussle.rulesets.elemental_d6.attacks import defenses, roll_damage
from tussle.rulesets.elemental_d6.character import Character


def _score(formula: Dice, call: RollCall | None) -> str:
    """As a sheet writes it, with the number first."""
    return "".join(map(str, (call.bonus, *formula.pools))) if call else "0"


def figures(character: Character) -> Iterator[Figure]:
    for name, formula in defenses(character):
        yield Figure(Heading.DEFENSES, name, _score(formula, call_for(character.defend, name, formula)))
    for attack in character.sheet.attacks:
        with Matchup(character, None, attack):
            call = call_for(character.score, attack.id, attack.attack, None, ("attack", "roll"))
        yield weapon_figure(
            attack.id,
            _score(attack.attack, call),
            call_for(roll_damage, character, attack, attack.damage),
            attack.type,
            attack.ranged and f"range {attack.range}",
            attack.item and f"needs the {attack.item}",
        )
