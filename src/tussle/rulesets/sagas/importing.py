"""Reading stat blocks for Sagas."""

from tussle.core.importing import CreatureFacts, Edition, ImportTarget
from tussle.rulesets.d20.importing import legs_from_cmd, legs_unknown
from tussle.rulesets.sagas.sheet import Skill
from tussle.spelling import listing

_GRAPPLING_FEATS = ("pin", "crush", "throw")
_ADVANCED = "Advanced Combat Maneuver"


def _defenses(draft: CreatureFacts) -> None:
    facts = draft.facts
    draft.put("defense", facts.get("ac"))
    draft.put("fortitude", 10 + facts["fort"] if "fort" in facts else None)
    draft.put("level", facts.get("hit_dice"))
    draft.warn("General Defense is its AC, Fortitude is 10 + its save, and level is its Hit Dice")


def _humanoid_by_type(draft: CreatureFacts) -> None:
    draft.put("humanoid", "humanoid" in draft.peek("size/type"))


def _humanoid_unless_a_beast(draft: CreatureFacts) -> None:
    if "beast" in draft.peek("size/type", "class"):
        draft.put("humanoid", False)


def _skills(draft: CreatureFacts) -> None:
    skills = draft.facts.pop("skills", {}) | ({"initiative": draft.facts["init"]} if "init" in draft.facts else {})
    draft.put("skills", {name: total for name, total in skills.items() if name in tuple(Skill)})
    if others := [f"{name} {total}" for name, total in skills.items() if name not in tuple(Skill)]:
        draft.keep("skills", ", ".join(others))


def _grappling_feats(draft: CreatureFacts) -> None:
    """Sagas has one feat for all that Saga Edition's several let a holder do."""
    feats = draft.facts.get("feats", [])
    if replaced := [feat for feat in feats if feat.lower() in _GRAPPLING_FEATS]:
        draft.put("feats", list(dict.fromkeys(_ADVANCED if feat in replaced else feat for feat in feats)))
        draft.warn(f"{_ADVANCED} takes the place of {listing(replaced)}, and allows every maneuver in a grapple")


def _plain_weapons(draft: CreatureFacts) -> None:
    """Sagas has no rake, no attack that deals nothing, and none of 3.5's conditions."""
    draft.facts.pop("conditions", None)
    items = [item for item in draft.facts.pop("items", ()) if "rake" not in item["tags"]]
    for item in items:
        if item.get("damage_total") == "0":
            del item["damage_total"]
        for reminder in item.get("reminders", ()):
            draft.keep("on a hit", f"{item['name']}: {reminder}")
    draft.put("items", items)


IMPORTING = ImportTarget(
    Edition.SAGA,
    {
        Edition.SAGA: (_humanoid_unless_a_beast, _skills, _grappling_feats, _plain_weapons),
        Edition.PATHFINDER: (legs_from_cmd, _defenses, _humanoid_by_type, _skills, _plain_weapons),
        Edition.D35: (legs_unknown, _defenses, _humanoid_by_type, _skills, _plain_weapons),
    },
)
