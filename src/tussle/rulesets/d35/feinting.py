"""Feint."""

from collections.abc import Sequence

from tussle.core.actions import action
from tussle.core.boons import use_modifiers
from tussle.core.modifiers import Modifier
from tussle.rulesets.d20.checks import D20
from tussle.rulesets.d20.srd.feinting import FEINT_COST, can_be_fooled, sense_motive, try_feint
from tussle.rulesets.d35.creature import D35Creature
from tussle.rulesets.d35.grappling import not_grappling


@action(cost=FEINT_COST, requires=[not_grappling, can_be_fooled], rolls="your Bluff, the target's Sense Motive")
def feint(feinter: D35Creature, target: D35Creature) -> None:
    """Roll Bluff above the target's Sense Motive plus its base attack, at −4 against a nonhumanoid or −8 against
    Intelligence 1 or 2. It then has no Dexterity bonus against your next melee attack, until your next turn ends."""

    def fools(bluff: Sequence[Modifier]) -> bool:
        wariness = [*sense_motive(target), Modifier("base attack", target.sheet.bab)]
        mine = feinter.roll("Bluff", D20, [*bluff, feinter.use_aid(), *use_modifiers(feinter, "check", "roll")])
        theirs = target.roll("Sense Motive", D20, [*wariness, *use_modifiers(target, "check", "roll")])
        return feinter.table.contest(mine, theirs).reaches(1)

    try_feint(feinter, target, fools)
