"""The rulesets that a stat block can be read for, and what each needs done to it."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput
from tussle.files.importing.stat_blocks.block import Edition
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.rulesets import find_ruleset
from tussle.rulesets.d35.formulas import formula_grapple
from tussle.rulesets.pf1.formulas import formula_cmb, formula_cmd
from tussle.rulesets.sagas.sheet import Skill
from tussle.spelling import listing

Step = Callable[[Draft], None]


class Target(NamedTuple):
    ruleset: Ruleset
    own_edition: Edition
    """The one whose printed maneuver totals hold in this ruleset."""
    steps: Mapping[Edition, tuple[Step, ...]]
    """For each edition that it takes, what turns that edition's facts into its own."""
    formulas: Mapping[str, tuple[str, Callable[[Any], int]]]
    """By the field of each printed total: its name, and the formula to check it against."""


def _legs_from_cmd(draft: Draft) -> None:
    """Pathfinder prints no legs, but adds 2 against a trip for each past the second."""
    facts = draft.facts
    if (against_a_trip := facts.get("cmd_by", {}).get("trip")) is None or facts.get("stability"):
        return
    bonus = against_a_trip - facts.get("cmd", 0) - 2 * ("Improved Trip" in facts.get("feats", ()))
    if (legs := min(2 + bonus // 2, 100)) >= 4:
        facts["legs"] = legs
        draft.warn(f"its CMD against a trip is taken to mean {legs} legs")


def _legs_unknown(draft: Draft) -> None:
    if not re.search("humanoid|giant", draft.peek("size/type")) and "trip" not in draft.facts.get("cmd_by", ()):
        draft.warn("a stat block does not count legs, so it has 2: set `legs` if it has more, or none")


def _sagas_defenses(draft: Draft) -> None:
    facts = draft.facts
    draft.put("defense", facts.get("ac"))
    draft.put("fortitude", 10 + facts["fort"] if "fort" in facts else None)
    draft.put("level", facts.get("hit_dice"))
    draft.warn("General Defense is its AC, Fortitude is 10 + its save, and level is its Hit Dice")


def _humanoid_by_type(draft: Draft) -> None:
    draft.put("humanoid", "humanoid" in draft.peek("size/type"))


def _humanoid_unless_a_beast(draft: Draft) -> None:
    if "beast" in draft.peek("size/type", "class"):
        draft.put("humanoid", False)


def _sagas_skills(draft: Draft) -> None:
    skills = draft.facts.pop("skills", {}) | ({"initiative": draft.facts["init"]} if "init" in draft.facts else {})
    draft.put("skills", {name: total for name, total in skills.items() if name in tuple(Skill)})
    if others := [f"{name} {total}" for name, total in skills.items() if name not in tuple(Skill)]:
        draft.keep("skills", ", ".join(others))


TARGETS = (
    Target(
        find_ruleset("pf1"),
        own_edition=Edition.PATHFINDER,
        steps={Edition.PATHFINDER: (), Edition.D35: (_legs_unknown,)},
        formulas={"cmb": ("CMB", formula_cmb), "cmd": ("CMD", formula_cmd)},
    ),
    Target(
        find_ruleset("d35"),
        own_edition=Edition.D35,
        steps={Edition.D35: (_legs_unknown,), Edition.PATHFINDER: (_legs_unknown, _legs_from_cmd)},
        formulas={"grapple": ("grapple bonus", formula_grapple)},
    ),
    Target(
        find_ruleset("sagas"),
        own_edition=Edition.SAGA,
        steps={
            Edition.SAGA: (_humanoid_unless_a_beast, _sagas_skills),
            Edition.PATHFINDER: (_legs_from_cmd, _sagas_defenses, _humanoid_by_type, _sagas_skills),
            Edition.D35: (_legs_unknown, _sagas_defenses, _humanoid_by_type, _sagas_skills),
        },
        formulas={},
    ),
)


def target_for(ruleset: Ruleset) -> Target:
    by_name = {target.ruleset.name: target for target in TARGETS}
    if ruleset.name not in by_name:
        raise BadInput(f"stat blocks can be read for {listing(by_name)}; {ruleset.name} takes a roster of its fields")
    return by_name[ruleset.name]
