"""Advice for whoever is to act: the automatic player's choices, each with a chance to win and a reason."""

import math
import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tussle.core.actions import Role
from tussle.core.creature import Creature
from tussle.core.performing import perform
from tussle.core.state import State
from tussle.errors import Refused
from tussle.fight.menu import chance_of
from tussle.lab.chain import Progress, quietly
from tussle.lab.referee import Over
from tussle.lab.results import Advice, Suggestion, wilson_interval
from tussle.lab.sampling import AutomaticRoller
from tussle.lab.study import Study
from tussle.player.at_the_table import player_at_the_table
from tussle.player.destinations import Way
from tussle.player.player import Candidate
from tussle.player.reasons import in_words, position_at, what_it_does
from tussle.spelling import listing

_TRIES = 40  # of each command, to say what it does
_MOST_FIGHTS, _FEWEST_FIGHTS, _MOST_STEPS, _ROUNDS = 400, 30, 3_000, 40
_WAYS = {
    Way.INTO_RANGE: "it closes in on {}",
    Way.INTO_REACH: "it gets within reach of {}",
    Way.TO_A_WEAPON: "it goes to its weapon",
    Way.AWAY: "it gets clear of {}",
    Way.AROUND: "it gets a better angle on {}",
}


def advice_for(study: Study, seed: int | None = None, progress: Progress = quietly) -> Advice:
    """The player takes over the whole side of whoever is to act. Everybody else keeps to their tactic."""
    seed = secrets.randbelow(10**9) if seed is None else seed
    state = study.opening
    sheet = study.scene.sheets[study.scene.seats[state.turn]]
    study = study.handing_over(side := sheet.side or sheet.id)
    with player_at_the_table(study.scene, state, side, study.ends) as player:
        table = AutomaticRoller(study, str(seed), player)
        table.reset(state)
        candidates = _legal_candidates(table, state)
        wins, fights = _play_out(table, state, side, progress)
        usual = (wins + 0.5) / (fights + 1)
        share = 1 / math.sqrt(sum(table.creatures[name].side == side for name in state.order))
        suggestions = [
            Suggestion(
                "next" if one.command.action is study.scene.ruleset.next_action else str(one.command),
                in_words(one.command, study.scene),
                _shifted(usual, share * (_log_odds(one.worth) - _log_odds(candidates[0].worth))),
                _reason(table, state, one),
            )
            for one in candidates
        ]
    low, high = wilson_interval(wins, fights)
    return Advice(state.turn, side, suggestions, fights, max(high - usual, usual - low), seed, study.assumptions)


def _legal_candidates(table: AutomaticRoller, state: State) -> list[Candidate]:
    """The best of each action's variants that has any chance."""
    actor, best = table.creatures[state.turn], dict[object, Candidate]()
    for one in list(table.player.candidates(actor)):
        kind = (
            one.command.action,
            one.intent.way,
            one.command.target,
            one.intent.keys if one.command.action.presets else (),
        )
        if kind not in best and chance_of(table.scene, state, one.command):
            best[kind] = one
    return list(best.values()) or [Candidate.to_pass(actor)]


def _play_out(table: AutomaticRoller, state: State, side: str, progress: Progress) -> tuple[int, int]:
    """How many fights the side wins, of as many as there is time for."""
    wins = fights = steps = 0
    while fights < _FEWEST_FIGHTS or (fights < _MOST_FIGHTS and steps < _MOST_STEPS):
        table.start_from(state)
        try:
            while table.rounds_begun < _ROUNDS:
                table.step()
                steps += 1
        except Over as over:
            wins += over.ending.winner == side
        fights += 1
        progress("fights", fights, None)
    return wins, fights


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(chance / (1 - chance))


def _shifted(chance: float, log_odds: float) -> float:
    return 1 / (1 + math.exp(-_log_odds(chance) - log_odds))


def _reason(table: AutomaticRoller, state: State, candidate: Candidate) -> str:
    command, actor = candidate.command, table.creatures[state.turn]
    table.start_from(state)
    if command.action.role is Role.TIMING:
        return f"It ends the turn with {left} left." if (left := actor.resources()) else "It ends the turn."
    before, tries, bought, after_that = position_at(table), [], Counter[str](), Counter[str]()
    for number in range(_TRIES):
        table.start_from(state)
        with suppress(Over, Refused):
            table.carries_out(command)
        tries.append(position_at(table))
        bought.update({deed.action: 1 for deed in table.deeds if deed.who == actor.id})
        if number < _TRIES // 4 and table.succeeded is not False:
            after_that[_next_choice(table, actor)] += 1
        if not table.committed:  # no die was rolled, so every try is alike
            break
    parts = [_WAYS[candidate.intent.way].format(candidate.enemy)] if candidate.intent.way else []
    if (chance := chance_of(table.scene, state, command)) is not None and chance < 1:
        parts.append(f"it works {float(chance):.0%} of the time")
    if usual := [name for name, count in bought.most_common(3) if count > len(tries) / 5]:
        parts.append(f"it goes on to choose {listing(usual, 'or')}")
    parts += what_it_does(before, tries)
    return _sentences(parts, next(iter(after_that.most_common(1)), ("",))[0])


def _next_choice(table: AutomaticRoller, actor: Creature) -> str:
    if table.state.turn != actor.id:
        return ""
    for one in list(table.player.candidates(actor)):
        if one.command.action.role is Role.TIMING:
            break
        if not table.objection(partial(perform, table, one.command)):
            return in_words(one.command, table.scene)
    return ""


def _sentences(parts: Sequence[str], after_that: str) -> str:
    text = "; ".join(parts) or "it has no effect at once"
    text = f"I{text[1:]}" if text.startswith("it ") else text
    return f"{text}. Then: {after_that}." if after_that else f"{text}."
