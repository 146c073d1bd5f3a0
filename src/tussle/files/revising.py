"""What else must change in a combatant's table when somebody edits it."""

from typing import Any

from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput
from tussle.files.keys import look_up
from tussle.files.problems import validated
from tussle.spelling import slug


def consequences(ruleset: Ruleset, before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """The keys to replace in `after`, so that no printed total hides the edit. `BadInput` if it is half typed."""
    edited = {slug(key) for key in before | after if look_up(before, key) != look_up(after, key)}
    repeating = set(map(slug, ruleset.sheet.repeating)) - edited
    new = validated(ruleset.sheet, {key: value for key, value in after.items() if slug(key) not in repeating})
    try:
        old = validated(ruleset.sheet, before)
    except BadInput:
        return {}
    # To edit one entry of a list or a table is not to print the others afresh.
    in_part = {slug(total) for total in old.printed_totals if isinstance(getattr(old, total), tuple | dict)}
    in_step = {key: value for key, value in old.kept_in_step(new).items() if slug(key) in repeating}
    return old.printed_before(edited - in_part) | in_step
