"""Feint."""

from tussle.core.actions import action
from tussle.core.modifiers import Modifier
from tussle.rulesets.d20.checks import D20
from tussle.rulesets.d20.srd.conditions import FEINTED
from tussle.rulesets.d20.srd.feinting import FEINT_COST, bluff, can_be_fooled, sense_motive
from tussle.rulesets.d20.srd.hooks import cost_to_feint
from tussle.rulesets.d35.contests import settled
from tussle.rulesets.d35.creature import D35Creature
from tussle.rulesets.d35.grappling import not_grappling


@action(cost=FEINT_COST, requires=[not_grappling, can_be_fooled], rolls="your Bluff, the target's Sense Motive")
def feint(feinter: D35Creature, target: D35Creature) -> None:
    """Roll Bluff above the target's Sense Motive plus its base attack, at −4 against a nonhumanoid or −8 against
    Intelligence 1 or 2. It then has no Dexterity bonus against your next melee attack, until your next turn ends."""
    cost_to_feint(feinter).pay(feinter)
    mine = [*bluff(feinter, target), feinter.use_aid(), *feinter.use_modifiers("check", "roll")]
    theirs = [*sense_motive(target), Modifier("base attack", target.sheet.bab), *target.use_modifiers("check", "roll")]
    margin = feinter.table.contest(feinter.roll("Bluff", D20, mine), target.roll("Sense Motive", D20, theirs))
    if settled(feinter, margin.reaches(1)):
        target.gain(FEINTED, feinter.next_turn_ends(), source=feinter)
