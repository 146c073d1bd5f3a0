"""A Sagas creature: the numbers that follow from its sheet, its shield and its condition track."""

from typing import Any

from tussle.core.counters import Counter
from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.sheet import Size
from tussle.dice import Dice
from tussle.rulesets.d20.conditions import Stat
from tussle.rulesets.d20.creature import Ability, D20Creature
from tussle.rulesets.d20.sheet import ability_modifier
from tussle.rulesets.sagas.conditions import GUARDED
from tussle.rulesets.sagas.options import SagasOptions
from tussle.rulesets.sagas.rolls import skill_check
from tussle.rulesets.sagas.sheet import INJURIES, LAST_STEP, SagasSheet, Skill

_DIE_STEPS = (3, 4, 6, 8, 10, 12)
_THRESHOLD_BY_SIZE = {Size.LARGE: 5, Size.HUGE: 10, Size.GARGANTUAN: 20, Size.COLOSSAL: 50}


def stepped(sides: int, steps: int) -> int:
    """The sides of a die, so many steps up. They stop at d12."""
    larger = [step for step in _DIE_STEPS if step > sides][:steps]
    return larger[-1] if larger else sides


class Fighter(D20Creature):
    sheet: SagasSheet
    options: SagasOptions

    track = Counter(label="track step")
    shield = Counter(label="shield rating")

    @property
    def unarmed_dice(self) -> Dice:
        if self.sheet.unarmed:
            return self.sheet.unarmed
        size = self.sheet.size
        return Dice.of(1, stepped(3, size - Size.SMALL)) if size >= Size.SMALL else Dice(flat=1)

    def keeps_footing(self, difficulty: int) -> bool:
        return skill_check(self, Skill.ACROBATICS, Difficulty("DC", [Modifier("", difficulty)])).succeeded

    def step_down(self, steps: int = 1) -> None:
        self.track = min(self.track + steps, LAST_STEP)

    def track_penalty(self, per_step: int = 1) -> Modifier:
        return Modifier("condition track", -per_step * self.track)

    @property
    def limbs(self) -> dict[str, str]:
        """Each hurt limb, and how badly."""
        return {effect.detail: effect.condition for effect in self.body.effects if effect.condition in INJURIES}

    def general_defense(self, *, melee: bool, flat_footed: bool = False) -> Difficulty:
        dexterity = self.dodging(flat_footed=flat_footed)
        if self.sheet.defense is None:
            parts = [Modifier("", 10), dexterity]
        else:
            parts = [Modifier("", self.sheet.defense), self.dexterity_lost(dexterity)]
        parts += [
            *self.modifiers(Stat.DEFENSE),
            *(self.modifiers(Stat.MELEE_DEFENSE) if melee else ()),
            Modifier("aid", self.options.aid_bonus * len(self.effects(GUARDED)), "aid_bonus"),
            self.track_penalty(),
        ]
        return Difficulty("General Defense", parts)

    @property
    def _fortitude(self) -> int:
        printed = self.sheet.fortitude
        return 10 + ability_modifier(self.sheet.constitution) if printed is None else printed

    @property
    def fortitude(self) -> Difficulty:
        return Difficulty("Fortitude", [Modifier("", self._fortitude), self.track_penalty()])

    @property
    def threshold(self) -> int:
        threshold = self.sheet.threshold
        if threshold is None:
            threshold = self._fortitude + _THRESHOLD_BY_SIZE.get(self.sheet.size, 0)
        return threshold - self.track if self.options.track_lowers_threshold else threshold

    def skill(self, skill: Skill) -> list[Modifier]:
        """Its modifiers on a skill check."""
        if skill is Skill.PERCEPTION:
            ability = Modifier("Wisdom", ability_modifier(self.sheet.wisdom))
            by_ability, statistic = [], Stat.PERCEPTION
        else:
            ability = self.ability(Ability.DEX)
            by_ability = [self.dexterity_lost(ability)]
            statistic = Stat.INITIATIVE if skill is Skill.INITIATIVE else Stat.PHYSICAL_SKILL
        total = self.sheet.skills.get(skill)
        base = [ability] if total is None else [Modifier(skill.title(), total), *by_ability]
        return [*base, *self.modifiers(Stat.SKILL), *self.modifiers(statistic), self.track_penalty(2)]

    def view(self) -> dict[str, Any]:
        return super().view() | {"limbs": self.limbs}
