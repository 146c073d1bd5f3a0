"""A Sagas creature: the numbers that follow from its sheet, its shield and its condition track."""

from collections.abc import Sequence
from typing import Any, Self

from tussle.core.actions import Action
from tussle.core.counters import Counter
from tussle.core.grid import Cell, Space
from tussle.core.modifiers import Difficulty, Modifier, total
from tussle.core.movement import beyond_reach
from tussle.core.profiles import Profile, since_printed
from tussle.core.rolls import Known, Result
from tussle.core.sheet import Size
from tussle.core.stats import narrowed
from tussle.core.walking import threats_along
from tussle.dice import Dice
from tussle.errors import Evident
from tussle.rulesets.common.cover import cover
from tussle.rulesets.d20.attacks import maneuvers_open_to
from tussle.rulesets.d20.checks import D20, LOWER_OF_TWO, Check, Uses
from tussle.rulesets.d20.conditions import FLAT_FOOTED, GRAPPLED, HELPLESS, OFF_GUARD, PRONE
from tussle.rulesets.d20.creature import D20Creature, Swing
from tussle.rulesets.d20.hooks import has_walked, maneuvers_as_opportunities
from tussle.rulesets.d20.provoking import walk_past_enemies
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.stats import Stat, toward_a_defense
from tussle.rulesets.d20.totals import ability_alone, as_printed, printed_or
from tussle.rulesets.d20.weapons import Weapon, not_ready, reach_in_melee, weapons
from tussle.rulesets.sagas.conditions import PINNED, AgainstAWall, Limb
from tussle.rulesets.sagas.damage import roll_damage, shielded
from tussle.rulesets.sagas.limbs import Handicap, handicap
from tussle.rulesets.sagas.maneuvers import SagasManeuvers
from tussle.rulesets.sagas.options import SagasOptions
from tussle.rulesets.sagas.sheet import LAST_STEP, SagasSheet, Skill
from tussle.spelling import listing

_DISADVANTAGE_FROM_STEP = 5
_UNHAMPERED = Handicap()
_LIMBS_BY_SKILL: dict[str, Uses] = {
    Skill.ACROBATICS: Uses.LEGS,
    Skill.STEALTH: Uses.LEGS,
    Skill.INITIATIVE: Uses.NOTHING,
    Skill.PERCEPTION: Uses.NOTHING,
}
_DIE_STEPS = (3, 4, 6, 8, 10, 12)
_THRESHOLD_BY_SIZE = {Size.LARGE: 5, Size.HUGE: 10, Size.GARGANTUAN: 20, Size.COLOSSAL: 50}


def stepped(sides: int, steps: int) -> int:
    """The sides of a die, so many steps up. They stop at d12."""
    larger = [step for step in _DIE_STEPS if step > sides][:steps]
    return larger[-1] if larger else sides


def _threshold_formula(profile: Profile) -> list[Modifier]:
    return [
        profile.sheet.ability_modifiers[Ability.CON],
        Modifier("size", _THRESHOLD_BY_SIZE.get(profile.sheet.size, 0)),
    ]


class Fighter(D20Creature):
    sheet: SagasSheet
    options: SagasOptions

    track: Counter[int] = Counter(label="track step")
    shield: Counter[int] = Counter(label="shield rating")

    maneuver_rules = SagasManeuvers

    # The condition track and limbs

    def step_down(self, steps: int = 1) -> None:
        self.track = min(self.track + steps, LAST_STEP)

    def track_penalty(self, per_step: int = 1) -> Modifier:
        return Modifier("condition track", -per_step * self.track)

    @property
    def limbs(self) -> dict[str, str]:
        """Each hurt limb, and how badly."""
        return {limb.name: effect.condition for effect in self.body.effects if (limb := effect.read(Limb))}

    def _strain(self, uses: Uses) -> Handicap:
        """Put some limbs to use, and find out how its injuries and the track hamper that."""
        limb = handicap(self, uses) if self.body.effects else _UNHAMPERED
        if limb.fails:
            self.table.note(f"{self} cannot do it with a {limb.penalty.label}.")
        if limb.costs_a_step:
            self.table.afterwards(self.step_down)
        return limb._replace(disadvantage=True) if self.track >= _DISADVANTAGE_FROM_STEP else limb

    # Checks

    def check(
        self, label: str, modifiers: Sequence[Modifier], against: Difficulty, uses: Uses = Uses.NOTHING, **how: Any
    ) -> Check:
        if (strain := self._strain(uses)).fails:
            return Check(Known(Result(against.value, None)), against.value, succeeded=False)
        if strain.disadvantage:
            how["disadvantage"] = True
        return super().check(label, [*modifiers, strain.penalty], against, uses, **how)

    def skill_check(self, skill: str, against: Difficulty, bonuses: Sequence[Modifier] = ()) -> Check:
        return self.check(skill.title(), [*self._skill(Skill(skill)), *bonuses], against, _LIMBS_BY_SKILL[skill])

    def skill_total(self, skill: Skill) -> int | None:
        """A skill check with nothing to beat as yet; or nothing, if it cannot succeed."""
        if (strain := self._strain(_LIMBS_BY_SKILL[skill])).fails:
            return None
        modifiers = [*self._skill(skill), strain.penalty, self.use_aid(), *self.use_modifiers("check", "roll")]
        return self.roll(skill.title(), LOWER_OF_TWO if strain.disadvantage else D20, modifiers).total

    def _skill(self, skill: Skill) -> list[Modifier]:
        narrower = {Skill.PERCEPTION: Stat.PERCEPTION, Skill.INITIATIVE: Stat.INITIATIVE}.get(
            skill, Stat.PHYSICAL_SKILL
        )
        to, printed = (
            (Stat.SKILL, narrowed(Stat.SKILL, skill), narrower),
            as_printed(self.sheet.skills.get(skill), skill.title()),
        )
        formula = ability_alone(Ability.WIS if skill is Skill.PERCEPTION else Ability.DEX)
        return [*printed_or(formula, self, "skills", printed, *to), *self.use_modifiers(*to), self.track_penalty(2)]

    # Attacking

    @property
    def unarmed_dice(self) -> Dice:
        if self.sheet.unarmed:
            return self.sheet.unarmed
        size = self.sheet.size
        return Dice.of(1, stepped(3, size - Size.SMALL)) if size >= Size.SMALL else Dice(flat=1)

    def attack_situation(self, target: Self | None, *, melee: bool) -> list[Modifier]:
        modifiers = [*super().attack_situation(target, melee=melee), self.track_penalty(2)]
        if melee and target and target.has(PRONE):
            modifiers.append(Modifier("prone target", self.options.prone_modifier, "prone_modifier"))
        return modifiers

    def damage_of(self, swing: Swing, target: Self) -> int:
        return roll_damage(self, swing.weapon, times=2 if swing.check.natural_20 else 1).total

    def hindered_with(self, weapon: Weapon, target: Self) -> str | None:
        if not self.has(GRAPPLED):
            return None
        if not weapon.light:
            return f"{self} is grappled, and the {weapon.id} is not a light, one-handed weapon"
        too_far = beyond_reach(self, target, reach_in_melee(self, weapon)) if self.holders else None
        return too_far and Evident(f"{self} is held, and {too_far}")

    @property
    def attacks_at_disadvantage(self) -> bool:
        return self.has(GRAPPLED)

    def _weapons_on(self, space: Space) -> list[Weapon]:
        """Those with which it could make an attack of opportunity on somebody there."""
        if self.status.disabled_by or self.has(GRAPPLED, FLAT_FOOTED):
            return []
        distance = self.grid.distance(self.space, space)
        near = [
            one for one in weapons(self) if distance <= max(reach_in_melee(self, one), 1) and not not_ready(self, one)
        ]
        return near if near and self.grid.in_sight(self.space, space) else []

    def opportunity_options(self, provoker: Self) -> Sequence[Weapon | Action]:
        attacks = self._weapons_on(provoker.space)
        return [*attacks, *maneuvers_open_to(self, provoker, maneuvers_as_opportunities(self))] if attacks else ()

    # Moving

    def watches(self, space: Space) -> bool:
        return bool(self._weapons_on(space))

    def move_to(self, cell: Cell, how: str = "moves") -> None:
        start = self.at
        super().move_to(cell, how)
        for pin in self.effects(PINNED) if self.at != start else ():
            if pin.read(AgainstAWall) is not None:
                self.end(pin)

    @property
    def moving_provokes(self) -> bool:
        return self.options.moving_provokes

    def walk(self, path: Sequence[Cell], how: str) -> None:
        if self.moving_provokes:
            walk_past_enemies(self, path, how, readied=True)
            has_walked(self, path)
            return
        self.table.note(lambda: self._unanswered_threats(path))
        super().walk(path, how)

    def _unanswered_threats(self, path: Sequence[Cell]) -> str:
        threats = listing(threats_along(self, path))
        return threats and Evident(f"{self} leaves a square that is threatened by {threats}; no attack is rolled.")

    # Defending

    def defense_against(
        self, attacker: Self, weapon: Weapon, *, flat_footed: bool = False, touch: bool = False
    ) -> Difficulty:
        def formula(profile: Profile) -> list[Modifier]:
            return [Modifier("", 10), profile.sheet.ability_modifiers[Ability.DEX]]

        printed, dexterity = as_printed(self.sheet.defense), self.dodging(flat_footed=flat_footed)
        passing = [
            *self.defense_situation(melee=not weapon.ranged),
            self.track_penalty(),
            *self.use_modifiers("defense"),
        ]
        parts = [
            *printed_or(formula, self, "defense", printed, Stat.DEFENSE, "defense", dexterity=dexterity),
            *cover(self, attacker, self.options.cover_bonus),
            *toward_a_defense(passing, off_guard=flat_footed or self.has(OFF_GUARD, HELPLESS)),
        ]
        return Difficulty("General Defense", self.ruleset.stacking.apply(parts))

    def hurt(self, damage: int, *, nonlethal: bool = False, unstoppable: bool = False) -> int:
        damage = max(damage, 1)
        if not unstoppable:
            damage = self.resisted(shielded(self, damage))
        self.lose_hp(damage, nonlethal=nonlethal)
        if damage and damage >= self.threshold:
            self.table.note(f"That reaches {self}'s damage threshold of {self.threshold}.")
            self.step_down()
        return damage

    @property
    def _fortitude(self) -> int:
        if (printed := self.sheet.fortitude) is None:
            return 10 + self.sheet.modifier(Ability.CON)
        return printed + total(since_printed(self, "fortitude", ability_alone(Ability.CON)))

    @property
    def fortitude(self) -> Difficulty:
        return Difficulty("Fortitude", [Modifier("", self._fortitude), self.track_penalty()])

    @property
    def threshold(self) -> int:
        if self.sheet.threshold is None:
            threshold = self._fortitude + _THRESHOLD_BY_SIZE.get(self.sheet.size, 0)
        else:
            threshold = self.sheet.threshold + total(since_printed(self, "threshold", _threshold_formula))
        return threshold - self.track if self.options.track_lowers_threshold else threshold

    def view(self) -> dict[str, Any]:
        return super().view() | {"limbs": self.limbs}
