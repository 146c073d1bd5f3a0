"""Trying a command on the real map, among everybody, where open ground would misjudge it."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from tussle.core.actions import Command
from tussle.core.creature import Creature
from tussle.core.grid import Space
from tussle.core.postures import posture
from tussle.core.state import Gauge, State
from tussle.player.crowds import A_WHOLE_CREATURE, Crowd
from tussle.player.duels import Duel
from tussle.player.nodes import Branching, Decision, End, Node
from tussle.player.outlooks import Outlook
from tussle.player.trials import Asked, Trial, Tried
from tussle.tactics.cast import Cast

_A_PUSH = 3  # cells
_FEW_ANSWERS = 4
_A_BOON_LASTS = 2  # turns, as a guess
_MOST_KEPT = 20_000


def is_misjudged(actor: Creature, enemy: Creature, duel: Duel, branching: Branching) -> bool:
    """Whether a move of a duel could meet a hazard or a wall here."""
    terrain = actor.grid.terrain
    if any(actor.grid.distance(enemy.space, Space(cell)) <= _A_PUSH for cell in terrain.traps):
        return _moves(duel, branching) or any(len(one.asked.answers) > _FEW_ANSWERS for one in _choices(branching))
    if not terrain.has_walls or actor.distance_to(enemy) != 1:
        return False
    behind = actor.grid.step(enemy.at, actor.grid.heading(actor.space, enemy.space))
    return actor.grid.obstacle_to(enemy.space, behind) is not None and _moves(duel, branching)


def _choices(branching: Branching) -> list[Decision]:
    return [edge.to for edge in branching.edges if isinstance(edge.to, Decision)]


def _moves(duel: Duel, branching: Branching) -> bool:
    """Whether anybody can end up somewhere else, if each choice takes its default."""
    return branching.moves or any(_moves(duel, duel.follow(one, one.asked.answers[0])) for one in _choices(branching))


class Landing(NamedTuple):
    chance: float
    to: Node | End
    damage: tuple[int, ...]  # by seat
    others_out: tuple[int, ...] = ()  # the seats of third creatures
    boon: float = 0  # what it adds to an ally's blows


class Surroundings:
    def __init__(self, cast: Cast, crowd: Crowd) -> None:
        self.cast, self.crowd = cast, crowd
        self.trial = Trial(cast.scene, cast, cast.automatic)
        self._looks: dict[Hashable, Look] = {}

    def look(self, state: State, command: Command, enemy: str, outlook: Outlook) -> Look:
        left = {name: state.gauge(seat, Gauge.NET) for name, seat in self.cast.scene.seats.items()}
        health = tuple(hp if hp <= 0 else self.crowd.health.for_planning(name, state) for name, hp in left.items())
        if (key := (start := posture(state), health, str(command), enemy)) not in self._looks:
            if len(self._looks) > _MOST_KEPT:
                self._looks.clear()
            self._looks[key] = Look(self, start, health, command, enemy, outlook)
        return self._looks[key]


class Look:
    """One command in one real posture. What it comes to is valued by the duel with the `enemy`."""

    def __init__(
        self,
        around: Surroundings,
        start: State,
        health: tuple[int, ...],
        command: Command,
        enemy: str,
        outlook: Outlook,
    ) -> None:
        self._cast, self._crowd, self._trial = around.cast, around.crowd, around.trial
        self._health, self._command, self._outlook = health, command, outlook
        self._actor, self._enemy = (self._trial.creatures[name] for name in (command.actor or "", enemy))
        self._followed: dict[tuple[Decision, str], list[Landing]] = {}
        self._trial.health = health
        self.first = self._landings(start, self._trial.attempt(start, command))

    def follow(self, decision: Decision, answer: str) -> list[Landing]:
        if (decision, answer) not in self._followed:
            self._trial.health = self._health
            tried = self._trial.answer(decision.asked, answer)
            self._followed[decision, answer] = self._landings(decision.asked.start, tried)
        return self._followed[decision, answer]

    def _landings(self, start: State, tried: Tried) -> list[Landing]:
        trial, cast, pair = self._trial, self._cast, (self._actor, self._enemy)
        trial.reset(start)
        standing = [other for other in self._actor.others if other is not self._enemy and not cast.is_out(other)]
        before, landings = self._allys_blows(), []
        for chance, to, damage in tried.outcomes:
            if isinstance(to, Asked):
                landings.append(Landing(chance, Decision(to, trial.creatures[to.who].side != self._actor.side), damage))
                continue
            trial.reset(to)
            end = next((End(side) for side, one in enumerate(pair) if cast.is_out(one)), None)
            out = tuple(cast.scene.seats[other.id] for other in standing if cast.is_out(other))
            arrival = end or self._outlook.duel.posture_of(*pair)
            landings.append(Landing(chance, arrival, damage, out, _A_BOON_LASTS * (self._allys_blows() - before)))
        return landings

    def _allys_blows(self) -> float:
        ally = next((one for one in self._actor.allies if one.id == self._command.target), None)
        if not ally or self._cast.is_out(ally):
            return 0
        duel = self._crowd.duel(ally, self._enemy, self._trial.state._replace(hp=self._health))
        posture = duel.posture_of(ally, self._enemy)
        return duel.blows(posture, 0) / duel.lives[1] - duel.blows(posture, 1) / duel.lives[0] / 2

    def worth(self, landings: list[Landing], state: State, *, choose: bool = True) -> float:
        """With the hit points of `state`. Only the first choice is made with care, and those with few answers."""
        health, total = self._crowd.health, 0.0
        for chance, to, damage, others_out, boon in landings:
            after = state._replace(hp=tuple(map(int.__sub__, state.hp, damage)))
            if isinstance(to, Decision):
                careful = choose or len(to.asked.answers) <= _FEW_ANSWERS
                worths = self.worths(to, after, to.asked.answers if careful else to.asked.answers[:1])
                value = (min if to.mover else max)((worth for _, worth in worths), default=0)
            else:
                lives = health.life(self._actor.id, after), health.life(self._enemy.id, after)
                value = self._outlook.value(to, lives)
            total += chance * (value + A_WHOLE_CREATURE * (boon + self._to_others(state, after, others_out)))
        return total

    def worths(self, decision: Decision, state: State, answers: tuple[str, ...]) -> list[tuple[str, float]]:
        followed = ((answer, self.follow(decision, answer)) for answer in answers)
        return [(answer, self.worth(landings, state, choose=False)) for answer, landings in followed if landings]

    def _to_others(self, before: State, after: State, out: tuple[int, ...]) -> float:
        """In whole creatures. One that is still standing counts for more than its hit points alone."""
        total, health = 0.0, self._crowd.health
        for seat, other in enumerate(self._trial.creatures.values()):
            if other not in (self._actor, self._enemy) and (before.hp[seat] != after.hp[seat] or seat in out):
                most = other.sheet.hp - health.floor(other.id)
                was, now = (min(max(health.life(other.id, state), 0), most) for state in (before, after))
                now *= seat not in out
                change = 0.7 * (now - was) / most + 0.3 * (bool(now) - bool(was))
                total += change if other.side == self._actor.side else -change
        return total
