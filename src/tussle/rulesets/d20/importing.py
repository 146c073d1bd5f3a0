"""What a stat block does not say outright, for the games that read one."""

import re

from tussle.core.importing import CreatureFacts


def legs_from_cmd(draft: CreatureFacts) -> None:
    """Pathfinder prints no legs, but adds 2 against a trip for each past the second."""
    facts = draft.facts
    if (against_a_trip := facts.get("cmd_by", {}).get("trip")) is None or facts.get("stability"):
        return
    bonus = against_a_trip - facts.get("cmd", 0) - 2 * ("Improved Trip" in facts.get("feats", ()))
    if (legs := min(2 + bonus // 2, 100)) >= 4:
        facts["legs"] = legs
        draft.warn(f"its CMD against a trip is taken to mean {legs} legs")


def legs_unknown(draft: CreatureFacts) -> None:
    if not re.search("humanoid|giant", draft.peek("size/type")) and "trip" not in draft.facts.get("cmd_by", ()):
        draft.warn("a stat block does not count legs, so it has 2: set `legs` if it has more, or none")
