"""Powers and traps in Still Human: they cost AP, and meet passive defence or an attribute."""

from collections.abc import Sequence

from tussle.core.actions import Requirement
from tussle.core.effects import EffectRules, attack_terms
from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.powers import Power
from tussle.core.rolls import Known, Result, RollCall
from tussle.dice import Dice
from tussle.errors import BadInput
from tussle.rulesets.still_human.blows import roll_to_hit
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.restraint import free_to_attack, heeds_taunts, may_push
from tussle.rulesets.still_human.turn_limits import count_toward_the_turn
from tussle.rulesets.still_human.weapons import hurt
from tussle.spelling import quoted, whole_number


def _read_cost(cost: str) -> int:
    if cost == "free":
        return 0
    if not (cost.isascii() and cost.isdigit()):
        raise BadInput(f"a cost is a number of AP, or free, not {quoted(cost)}")
    return whole_number(cost)


def _ap_of(actor: Fighter, power: Power) -> int:
    return _read_cost(power.cost) if power.cost else actor.base_ap(None)


def limits_on(actor: Fighter, power: Power, targets: Sequence[Fighter]) -> list[Requirement]:
    """A free effect is no attack, so it can share any turn; a taunt still draws it."""
    limits: list[Requirement] = [may_push] if power.push else []
    if power.hostile and any(target.side != actor.side for target in targets):
        limits.append(free_to_attack if _ap_of(actor, power) else heeds_taunts)
    elif power.hostile and any(target is not actor for target in targets):
        limits.append(heeds_taunts)
    return limits


class StillHumanEffects(EffectRules[Fighter]):
    saves = ("body", "quickness", "mind")
    defenses = ("defense",)

    def check_cost(self, cost: str) -> None:
        _read_cost(cost)

    def pay(self, actor: Fighter, power: Power, targets: Sequence[Fighter]) -> None:
        count_toward_the_turn(actor, limits_on(actor, power, targets), targets)
        actor.spend(_ap_of(actor, power))

    def hits(self, attacker: Fighter | None, target: Fighter, label: str, attack: Dice, against: str) -> bool:
        return roll_to_hit(attacker, target, label, attack_terms(attack)).hit

    def resists(self, target: Fighter, save: str, dc: int) -> bool:
        def succeeds(result: Result) -> bool:
            return result.total >= dc

        modifiers = [Modifier(save.title(), getattr(target.sheet, save)), *target.use_modifiers("save", "roll")]
        against, die = Difficulty("DC", [Modifier("", dc)]), target.options.contest_die
        return target.table.roll(RollCall(target.id, "to resist", die, modifiers, 1, against, succeeds)).read(succeeds)

    def harm(self, target: Fighter, damage: int, *, nonlethal: bool) -> None:
        hurt(target, Known(Result(damage, None)), nonlethal=nonlethal)
