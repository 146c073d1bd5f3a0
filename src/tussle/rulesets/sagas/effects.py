"""Powers and traps in Sagas. The game attacks defences and has no saves, so those are our own."""

from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.stats import narrowed
from tussle.rulesets.d20 import checks
from tussle.rulesets.d20.effects import D20Effects
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.stats import WORN, Stat, toward_a_defense
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.sheet import Skill


class SagasEffects(D20Effects[Fighter]):
    saves = ("fortitude", "reflex", "will", Skill.ACROBATICS.value, Skill.PERCEPTION.value)
    defenses = ("defense", "fortitude")

    def defense(self, attacker: Fighter, target: Fighter, against: str, *, melee: bool) -> Difficulty:
        if against == "fortitude":
            return target.fortitude.plus(
                toward_a_defense(target.use_modifiers("defense"), off_guard=True, ignoring=WORN)
            )
        return super().defense(attacker, target, against, melee=melee)

    def resists(self, target: Fighter, save: str, dc: int) -> bool:
        if save in list(Skill):
            return target.skill_check(save, checks.dc(dc)).succeeded
        if save == "fortitude":
            own = [Modifier("Fortitude", target.fortitude.value - 10)]
        else:
            own = [target.ability(Ability.DEX if save == "reflex" else Ability.WIS), target.track_penalty()]
        modifiers = [*own, *target.use_modifiers(Stat.SAVE, narrowed(Stat.SAVE, save), "roll")]
        return checks.roll_check(target, f"a {save.title()} save", modifiers, checks.dc(dc)).succeeded

    def harm(self, target: Fighter, damage: int, *, nonlethal: bool) -> None:
        target.hurt(damage, nonlethal=nonlethal)
