"""Building a ruleset on the rules that 3.5 and Pathfinder share."""

from collections.abc import Mapping, Sequence

from tussle.core.actions import Action
from tussle.core.conditions import Condition, HoldKind
from tussle.core.ruleset import Ruleset
from tussle.core.squares import Squares
from tussle.rulesets.common.effects import EFFECT
from tussle.rulesets.common.timing import TIMING_CONDITIONS, timing_actions
from tussle.rulesets.d20.attacks import aid
from tussle.rulesets.d20.checks import D20
from tussle.rulesets.d20.srd import attacking, dying, moving, threats
from tussle.rulesets.d20.srd.conditions import CONDITIONS
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.defenses import initiative_modifiers
from tussle.rulesets.d20.srd.effects import SrdEffects
from tussle.rulesets.d20.srd.sheet import FEATS, SrdOptions, SrdSheet

_SHARED_RULES = """
## Rules that 3.5 and Pathfinder share

- Every second diagonal costs two squares, and none passes a wall's corner. Reach and range count diagonals as one.
- A creature threatens what it can reach with a melee weapon, a natural weapon or Improved Unarmed Strike. It has
  one attack of opportunity in a round, taken by default as a plain attack, and none while flat-footed, grappled or
  blinded, or against a target with cover. Somebody who stands up is attacked while still prone, and ends standing.
- A natural weapon is an item with `damage` and the tag `natural`. `attack_total` and `damage_total` give a stat
  block's printed numbers. A ranged weapon's `range` is its increment: it reaches ten, or five if `thrown`.
- A printed total on the sheet wins over its formula, and conditions adjust it.
- Not modelled: two-weapon fighting, mounts, spell lists, ammunition, squeezing, and kinds of DR.
"""


def srd_ruleset(
    *,
    name: str,
    title: str,
    about: str,
    sheet: type[SrdSheet],
    options: type[SrdOptions],
    creature: type[SrdCreature],
    actions: Sequence[Action],
    conditions: Sequence[Condition],
    holds: Sequence[HoldKind],
    feats: Mapping[str, str],
    tactic: Sequence[str],
) -> Ruleset:
    """An action or a condition with the name of a shared one takes its place."""
    shared = (attacking.coup_de_grace, aid, EFFECT, *moving.ACTIONS, *timing_actions(moves_place=True))
    own = {action.id: action for action in (attacking.attack, *actions)}
    return Ruleset(
        name=name,
        title=title,
        about=about + _SHARED_RULES,
        sheet=sheet,
        options=options,
        creature=creature,
        grid=lambda terrain, _: Squares(terrain, diagonal_cost=1.5, cut_corners=False),
        actions=[*own.values(), *(action for action in shared if action.id not in own)],
        conditions=list(
            {condition.name: condition for condition in (*CONDITIONS, *TIMING_CONDITIONS, *conditions)}.values()
        ),
        holds=holds,
        initiative=lambda one: one.roll("initiative", D20, initiative_modifiers(one)).total,
        effects=SrdEffects(),
        feats={**feats, **FEATS},
        tactic=tactic,
        on_turn_start=[dying.linger],
        after_action=[threats.came_through, dying.overexert],
    )
