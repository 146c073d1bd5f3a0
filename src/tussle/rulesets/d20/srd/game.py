"""Building a ruleset on the rules that 3.5 and Pathfinder share."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Any

from tussle.core.actions import Action
from tussle.core.ruleset import Ruleset, Upgrade
from tussle.core.scene import Scene
from tussle.core.squares import Squares
from tussle.core.stats import Statistic
from tussle.core.traits import Trait
from tussle.rulesets.common.effects import EFFECT
from tussle.rulesets.common.timing import TIMING_CONDITIONS, timing_actions
from tussle.rulesets.common.upgrades import Stored, readied_commands
from tussle.rulesets.d20.attacks import aid
from tussle.rulesets.d20.checks import D20
from tussle.rulesets.d20.moving import STOPPING, with_interruptible_charges
from tussle.rulesets.d20.provoking import answered_with
from tussle.rulesets.d20.srd import attacking, dying, moving, threats
from tussle.rulesets.d20.srd.conditions import CONDITIONS
from tussle.rulesets.d20.srd.defenses import Save, initiative_modifiers
from tussle.rulesets.d20.srd.effects import SrdEffects
from tussle.rulesets.d20.srd.feats import FEATS, NO_STRENGTH
from tussle.rulesets.d20.stats import d20_statistics

_SHARED_RULES = files(__package__).joinpath("about.md").read_text(encoding="utf-8")


_SKILLS = ("acrobatics", "bluff", "escape-artist", "sense-motive")
_EVERYBODYS = (threats.COMING_THROUGH, dying.NEAR_DEATH, STOPPING)


def srd_ruleset(
    *,
    about: str,
    actions: Sequence[Action],
    in_place_of_an_attack: Iterable[str],
    traits: Sequence[Trait],
    statistics: Sequence[Statistic],
    upgrades: Sequence[Upgrade] = (),
    **fields: Any,
) -> Ruleset:
    """An action or a trait with the name of a shared one takes its place. `fields` are more of the ruleset's."""
    shared = (attacking.coup_de_grace, aid, EFFECT, *moving.ACTIONS, *timing_actions(moves_place=True))
    own = {action.id: action for action in (attacking.attack, *actions)}
    actions = with_interruptible_charges([*own.values(), *(one for one in shared if one.id not in own)])
    return Ruleset(
        about=f"{about}\n{_SHARED_RULES}",
        grid=lambda terrain, _: Squares(terrain, diagonal_cost=1.5, cut_corners=False),
        actions=answered_with(in_place_of_an_attack, actions),
        traits=(*CONDITIONS, *TIMING_CONDITIONS, *_EVERYBODYS, *traits, NO_STRENGTH, *FEATS),
        statistics=d20_statistics(*statistics, skills=_SKILLS, saves=[save.name.lower() for save in Save]),
        initiative=lambda one: one.roll("initiative", D20, initiative_modifiers(one)).total,
        effects=SrdEffects(),
        upgrades=(readied_commands, _natural_attacks_by_name, *upgrades),
        **fields,
    )


def _natural_attacks_by_name(position: Stored, scene: Scene) -> None:
    """Format 1 counted them in a hexadecimal digit for each natural weapon."""
    for body in position["combatants"].values():
        in_order = sorted(body["items"], key=lambda item: not item["hands"])
        sheets = {item["id"]: scene.sheets[scene.seats[item["owner"]]].items[item["sheet"]] for item in in_order}
        natural = [item for item, sheet in sheets.items() if sheet.damage and "natural" in sheet.tags]
        digits = body["counters"].get("natural_attacks", 0)
        made = (item for place, item in enumerate(natural) for _ in range(digits // 16**place % 16))
        body["counters"]["natural_attacks"] = sorted(made)
