"""Feint, which is a skill check rather than a maneuver."""

from tussle.core.actions import action
from tussle.core.modifiers import Difficulty, Modifier, total
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.conditions import FEINTED
from tussle.rulesets.d20.srd.feinting import FEINT_COST, bluff, can_be_fooled, sense_motive
from tussle.rulesets.d20.srd.hooks import cost_to_feint
from tussle.rulesets.pf1.creature import Pf1Creature


@action(cost=FEINT_COST, requires=[can_be_fooled], rolls="the check")
def feint(feinter: Pf1Creature, target: Pf1Creature) -> None:
    """Roll Bluff against 10 + the target's base attack and Wisdom, or 10 + its Sense Motive if that is higher, at
    −4 against a nonhumanoid or −8 against Intelligence 1 or 2. It then has no Dexterity bonus against your next
    melee attack, until your next turn ends."""
    cost_to_feint(feinter).pay(feinter)
    instinct = [Modifier("base attack", target.sheet.bab), target.ability(Ability.WIS)]
    difficulty = Difficulty("DC", [Modifier("", 10), *max(instinct, sense_motive(target), key=total)])
    fooled = feinter.check("Bluff", bluff(feinter, target), difficulty).succeeded
    feinter.table.decide(feinter.id, fooled)
    if fooled:
        target.gain(FEINTED, feinter.next_turn_ends(), source=feinter)
