"""The graph of a fight in which one side makes its own decisions, and the other keeps to its tactics."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from tussle import limits
from tussle.core.actions import Command, Role
from tussle.core.choices import Option as Answer
from tussle.core.choices import Question, spell
from tussle.core.creature import Creature
from tussle.core.performing import perform
from tussle.core.ruleset import Ruleset
from tussle.errors import Refused
from tussle.lab.chain import Arc, Box, Explorer, Floors, Option, Progress, Situation, TooBig
from tussle.lab.referee import Deed, Over
from tussle.lab.study import Ending, Study
from tussle.tactics.approach import approach
from tussle.tactics.written import APPROACH

ILLEGAL = Ending(None, "illegal")
"""Where an option leads for the hit points at which the rules refuse it."""

AS_PLANNED = "follow its tactic"
"""Stands in for the actions of a side's own tactic, where those have too many choices to explore."""

_GROWTH = 4  # how many times larger one more action may make the graph, when not all of them fit


class Decision(NamedTuple):
    """A choice in the middle of a command, known by all that has led up to it."""

    position: Situation
    floors: Floors
    command: str
    trail: tuple[int, ...]
    who: str
    key: str


class _Stop(NamedTuple):
    """A decision that one run of a rule has passed through."""

    node: Decision
    answer: str
    probability: float
    box: Box


class Strategist(Explorer):
    def __init__(self, study: Study, side: str) -> None:
        super().__init__(study)
        self.side = side
        self.actions: Sequence[str] = ()
        self.most_nodes = limits.DECISIONS.most
        self._deciding = True
        self._tried: dict[tuple[Situation, Floors, str], Option | None] = {}
        self._answers_at: dict[Hashable, dict[str, dict[Arc, float]]] = {}
        self._stops: list[_Stop] = []

    def forget(self) -> None:
        self._tried.clear()
        self._answers_at.clear()

    def options(self, node: Hashable) -> list[Option]:
        if not isinstance(node, Situation):
            return [Option(*entry) for entry in self._answers_at[node].items()]
        if not node.posture.turn or self.creatures[node.posture.turn].side != self.side:
            return list(filter(None, [self._option(node, "")]))
        return list(filter(None, (self._option(node, label) for label in ["next", *self._commands(node)])))

    def _commands(self, position: Situation) -> list[str]:
        self.reset(position.posture)
        actor, labels = self.creatures[position.posture.turn], []
        for name in self.actions:
            if name == APPROACH:
                labels += [f"{name} {enemy}" for enemy in actor.enemies]
            elif name != AS_PLANNED and (aim := self.scene.ruleset.action[name].aim):
                labels += [f"{name} {target}" for target in aim.candidates(actor)]
            else:
                labels.append(name)
        return labels

    def _option(self, position: Situation, label: str) -> Option | None:
        if (key := (position, self.floors[position], label)) not in self._tried:
            first: dict[Arc, float] = defaultdict(float)
            inner: dict[Hashable, dict[str, dict[Arc, float]]] = {}
            for edge, probability in self.branches_of(*key[:2], partial(self._play, *key)):
                edges, so_far = first, 1.0
                for stop in self._stops:  # every run that passes a decision gives the same edge to it
                    edges[Arc(stop.node, stop.box)] = stop.probability / so_far
                    edges = inner.setdefault(stop.node, {}).setdefault(stop.answer, defaultdict(float))
                    so_far = stop.probability
                edges[edge] += probability / so_far
                if len(inner) > self.most_nodes:  # one command alone can have more decisions than the whole may
                    raise TooBig.past(limits.DECISIONS._replace(most=self.most_nodes))
            self._answers_at |= inner
            ever_legal = any(edge.to != ILLEGAL for edge in first)
            self._tried[key] = Option(label, first) if ever_legal else None
        return self._tried[key]

    def _play(self, position: Situation, floors: Floors, label: str) -> None:
        self._stops, self._playing = [], (position, floors, label)
        self._deciding = label != AS_PLANNED
        if label in ("", AS_PLANNED, "next"):
            self.end_turn() if label == "next" else self.step()
            return
        actor, before = self.creatures[self.state.turn], self.state
        try:
            perform(self, command := self._command(actor, label))
        except Refused:
            self.rewind(before)
            raise Over(ILLEGAL) from None
        self.deeds.append(Deed(actor.id, command.action.id, self.succeeded))

    def _command(self, actor: Creature, label: str) -> Command:
        name, _, target = label.partition(" ")
        if name != APPROACH:
            return Command(actor.id, self.scene.ruleset.action[name], target or None)
        if actor.can_still_move and (command := approach(actor, actor.find(target))):
            return command
        raise Refused("it is close enough")

    @property
    def attended(self) -> bool:
        return self._deciding and bool(self.actor) and self.creatures[self.actor].side == self.side

    def _ask(self, question: Question[Answer], default: Answer) -> Answer:
        if not self._deciding or self.creatures[question.who].side != self.side:
            return super()._ask(question, default)
        answers = list(question.legal())
        node = Decision(*self._playing, self.trail, question.who, question.choice.name)
        probability, box = self.probability_so_far, tuple(sorted(self.narrowed.items()))
        answer = answers[self.pick(len(answers))]
        self._stops.append(_Stop(node, spell(answer), probability, box))
        return answer


def explore_choices(
    strategist: Strategist, among: Sequence[str] | None, progress: Progress
) -> tuple[dict[Hashable, list[Option]], list[str]]:
    """The graph over the actions `among`. By default, over all that fit the budget; the rest are returned too."""
    study, most = strategist.study, limits.DECISIONS.most

    def explore(actions: Sequence[str], most_nodes: int) -> dict[Hashable, list[Option]]:
        strategist.actions, strategist.most_nodes = actions, most_nodes
        return strategist.explore(progress, most_nodes, strategist.check_cells)

    if among is not None:
        return explore(among, most), []
    own = (
        plan
        for name, plans in study.tactics.items()
        if strategist.creatures[name].side == strategist.side
        for plan in plans
        if not plan.reactions and not plan.works_out
    )
    usual = [plan.command.action.id if plan.command else APPROACH for plan in own]
    actions, left_out = list(dict.fromkeys(usual)), []
    try:
        graph = explore(actions, most)
    except TooBig:
        graph = explore(actions := [AS_PLANNED], most)
    for name in _likeliest_first(study.scene.ruleset):
        if name not in actions:
            bruised = set(strategist.bruised)
            try:
                wider = explore([*actions, name], min(most, max(_GROWTH * len(graph), 200)))
            except TooBig:
                left_out.append(name)
                if strategist.bruised != bruised:  # or its nonlethal damage would crowd out every later action
                    strategist.bruised = bruised
                    strategist.forget()
            else:
                graph = wider
                actions.append(name)
    return graph, left_out


def _likeliest_first(ruleset: Ruleset) -> list[str]:
    """Without the ways to wait: two who keep waiting for each other would never end a round."""
    basic = [*ruleset.with_role(Role.STRIKE)[:1], *(one for one in ruleset.with_role(Role.RECOVERY) if not one.aim)]
    strike, *rest = (one.id for one in (*basic, *ruleset.actions) if one.role is not Role.TIMING)
    return list(dict.fromkeys([strike, APPROACH, *rest]))
