"""What creatures are called, so that eight wolves can be told apart."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count

from tussle.core.scene import Scene
from tussle.core.sheet import Sheet


def names_of(scene: Scene, hidden: Collection[str] = ()) -> dict[str, str]:
    """By id. Those who share a name are numbered. The first is not while the rest are hidden, as that would tell."""
    names = {sheet.id: sheet.name or sheet.id for sheet in scene.sheets}
    namesakes = defaultdict(list)
    for sheet in scene.sheets:
        namesakes[names[sheet.id].casefold()].append(sheet)
    for sheets in namesakes.values():
        for who, number in _numbers(sheets, {name.casefold() for name in names.values()}).items():
            if number > 1 or any(other.id != who and other.id not in hidden for other in sheets):
                names[who] = f"{names[who]} {number}"
    return names


def _numbers(sheets: Sequence[Sheet], taken: Collection[str]) -> dict[str, int]:
    """Each has the number that ends its id if it can, as that is what a command calls it by."""
    if len(sheets) == 1:
        return {}
    name, numbers = (sheets[0].name or sheets[0].id).casefold(), dict[str, int]()
    for sheet in sorted(sheets, key=lambda one: one.hidden):
        ending = re.search(r"\d+$", sheet.id)
        numbers[sheet.id] = next(
            number
            for number in count(int(ending[0]) if ending else 1)
            if number not in numbers.values() and f"{name} {number}" not in taken
        )
    return numbers
