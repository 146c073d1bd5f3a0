"""What a printed unarmed strike says about its owner, and who counts as a humanoid in spite of one."""

import re

from tussle.core.importing import Edition
from tussle.files.importing.stat_blocks.attack_lines import UNARMED_STRIKE
from tussle.files.importing.stat_blocks.draft import Draft

_UNTRAINED_DICE = ("1d2", "1d3", "1d4")


def read_unarmed(draft: Draft) -> None:
    if draft.edition is Edition.SAGA:
        return
    items = draft.facts.get("items", ())
    if any("natural" in item["tags"] for item in items) and re.search(
        r"(?<!monstrous )\bhumanoid", draft.peek("size/type").partition("(")[0]
    ):
        draft.put("humanoid", True)
    if is_a_monk := re.search(r"\bmonk\b", draft.peek("class", "size/type")):
        draft.put("monk", True)
    for item in (item for item in items if item["name"] == UNARMED_STRIKE):
        item["tags"].append("unarmed")
        dice = re.split("[+-]", item["damage_total"])[0]
        if is_a_monk and "d" in dice:
            draft.put("unarmed", dice)
        feats = draft.facts.get("feats")  # some formats print none
        is_untrained = feats and "Improved Unarmed Strike" not in feats and not is_a_monk and dice in _UNTRAINED_DICE
        if is_untrained and "nonlethal" not in item["tags"]:
            draft.warn(
                "its unarmed strike is lethal, as printed, though it lacks Improved Unarmed Strike: "
                "tag it `nonlethal` to have it bruise and provoke"
            )
