"""What a creature could set out to do about one enemy, put so that it means the same wherever the two stand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tussle.core.actions import HELD, Action, Aim, Command, Role, Source
from tussle.core.choices import Kind
from tussle.core.creature import Creature
from tussle.core.grid import spell_cell
from tussle.core.walking import TO
from tussle.player.destinations import Way, destination
from tussle.tactics.automatic import Without

_MOST_ALLIES = 4


class Intent(NamedTuple):
    action: Action
    keys: tuple[tuple[str, str], ...] = ()
    way: Way | None = None
    on_itself: bool = False
    friend: str | None = None  # an ally to use it on, which a duel does not have

    @classmethod
    def behind(cls, command: Command) -> Intent:
        return cls(command.action, tuple(sorted(command.answers.items())), None, command.target == command.actor)

    def saying(self, key: str, answer: str) -> Intent:
        return self._replace(keys=tuple(sorted({**dict(self.keys), key: answer}.items())))

    def command(self, actor: Creature, enemy: Creature) -> Command | None:
        """Nothing, if it is plain without trying that it cannot be done."""
        action, answers = self.action, dict(self.keys)
        if not isinstance(action.cost, str) and action.cost.shortfall(actor):
            return None
        if self.way:
            if not (to := destination(actor, enemy, self.way, one_step=action is not actor.ruleset.walk)):
                return None
            answers[TO.name] = spell_cell(to)
        target = actor.find(self.friend) if self.friend else actor if self.on_itself else enemy
        if action.aim and not action.aim.anyone and target not in action.aim.candidates(actor):
            return None
        return Command(actor.id, action, target.id if action.aim else None, answers)


def intents_of(actor: Creature, without: Without) -> list[Intent]:
    """All that it might do, ending the turn first."""
    ruleset = actor.ruleset
    actions = (action for action in ruleset.actions if action.role is not Role.TIMING and action.id not in without)
    return [Intent(ruleset.next_action), *(intent for action in actions for intent in _ways_to(action, actor))]


def _ways_to(action: Action, actor: Creature) -> Iterator[Intent]:
    needed = [choice for choice in action.choices.values() if choice.default is None]
    if action.role is Role.MOVEMENT and needed == [TO]:
        yield from (Intent(action, way=way) for way in Way if actor.table.scene.mapped)
    elif action.presets and (presets := action.presets(actor)):
        yield from (Intent(action, tuple(keys.items()), on_itself=_is_friendly(aim, actor)) for aim, keys in presets)
    elif all(choice.kind is Kind.CELL for choice in needed):
        yield Intent(action)


def _is_friendly(aim: Aim | None, actor: Creature) -> bool:
    return bool(aim and actor in aim.candidates(actor))


def for_allies(actor: Creature, intents: Iterable[Intent]) -> Iterator[Intent]:
    """What it could use on itself, aimed at each of its nearest allies instead."""
    for intent in intents:
        if intent.on_itself:
            for ally in sorted(actor.allies, key=actor.distance_to)[:_MOST_ALLIES]:
                yield intent._replace(friend=ally.id)


def switches(intent: Intent) -> Iterator[tuple[str, str]]:
    """The keys that a rule never asks for, and that a command can turn on, as some feats' are."""
    for choice in intent.action.choices.values():
        if not choice.asked and not choice.game_masters and choice.default == "false":
            yield choice.name, "true"


def is_plain(intent: Intent, actor: Creature) -> bool:
    """Whether anybody would think of it here. These are tried everywhere, and the rest only where play often goes."""
    action, ruleset = intent.action, actor.ruleset
    if intent.way:
        return action is ruleset.walk and intent.way in (Way.INTO_RANGE, Way.TO_A_WEAPON)
    if action.role is Role.HOUSEKEEPING:
        is_unarmed = not any(map(actor.fights_with, actor.held_items))
        return action.takes_from is Source.GROUND or (action.takes_from is Source.CARRIED and is_unarmed)
    return action.role in (Role.TIMING, Role.RECOVERY, Role.UPKEEP) or [action] == ruleset.with_role(Role.STRIKE)[:1]


def follows_up_a_hold(intent: Intent) -> bool:
    return intent.action.aim is not None and intent.action.aim.candidates is HELD.candidates


def matters_most(variant: Intent) -> bool:
    """Whether a variant is tried along with the actions themselves: one of a strike, or of how much to spend."""
    action = variant.action
    return action.role is Role.STRIKE or any(action.choices[key].kind is Kind.NUMBER for key, _ in variant.keys)
