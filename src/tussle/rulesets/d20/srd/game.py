"""Building a ruleset on the rules that 3.5 and Pathfinder share."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files

from tussle.core.actions import Action
from tussle.core.conditions import Condition, HoldKind
from tussle.core.ruleset import Ruleset
from tussle.core.squares import Squares
from tussle.rulesets.common.effects import EFFECT
from tussle.rulesets.common.timing import TIMING_CONDITIONS, timing_actions
from tussle.rulesets.d20.attacks import aid
from tussle.rulesets.d20.checks import D20
from tussle.rulesets.d20.moving import come_to_a_stop, with_interruptible_charges
from tussle.rulesets.d20.provoking import answered_with
from tussle.rulesets.d20.srd import attacking, dying, moving, threats
from tussle.rulesets.d20.srd.conditions import CONDITIONS
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.defenses import initiative_modifiers
from tussle.rulesets.d20.srd.effects import SrdEffects
from tussle.rulesets.d20.srd.sheet import FEATS, SrdOptions, SrdSheet

_SHARED_RULES = files(__package__).joinpath("about.md").read_text(encoding="utf-8")


def srd_ruleset(
    *,
    name: str,
    title: str,
    about: str,
    sheet: type[SrdSheet],
    options: type[SrdOptions],
    creature: type[SrdCreature],
    actions: Sequence[Action],
    in_place_of_an_attack: Iterable[str],
    conditions: Sequence[Condition],
    holds: Sequence[HoldKind],
    feats: Mapping[str, str],
    tactic: Sequence[str],
) -> Ruleset:
    """An action or a condition with the name of a shared one takes its place."""
    shared = (attacking.coup_de_grace, aid, EFFECT, *moving.ACTIONS, *timing_actions(moves_place=True))
    own = {action.id: action for action in (attacking.attack, *actions)}
    actions = with_interruptible_charges([*own.values(), *(one for one in shared if one.id not in own)])
    return Ruleset(
        name=name,
        title=title,
        about=f"{about}\n{_SHARED_RULES}",
        sheet=sheet,
        options=options,
        creature=creature,
        grid=lambda terrain, _: Squares(terrain, diagonal_cost=1.5, cut_corners=False),
        actions=answered_with(in_place_of_an_attack, actions),
        conditions=list(
            {condition.name: condition for condition in (*CONDITIONS, *TIMING_CONDITIONS, *conditions)}.values()
        ),
        holds=holds,
        initiative=lambda one: one.roll("initiative", D20, initiative_modifiers(one)).total,
        effects=SrdEffects(),
        feats={**feats, **FEATS},
        tactic=tactic,
        on_turn_start=[dying.linger],
        after_action=[threats.came_through, dying.overexert, come_to_a_stop],
    )
