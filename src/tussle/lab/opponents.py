"""One side of an encounter against each of many creatures in turn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tussle.core.grid import Space
from tussle.core.state import unused_id
from tussle.errors import BadInput
from tussle.files.placing import placed
from tussle.lab.measures import Point
from tussle.lab.study import Study
from tussle.lab.sweeps import Groups, grid
from tussle.limits import POINTS

OPPONENT = "opponent"


def against_each(
    study: Study, opponents: Sequence[dict[str, Any]], vary: Mapping[str, str | Iterable[object]], together: Groups = ()
) -> tuple[list[Point], list[str]]:
    """The points of a sweep, and why any opponent was left out."""
    POINTS.check(len(opponents))
    points, problems = [], []
    for entry in opponents:
        try:
            fight = _against(study, entry)
        except BadInput as error:
            problems.append(f"skipped {entry['id']}: {error}")
            continue
        variations = grid(fight, vary, together) if vary else [Point({}, fight)]
        POINTS.check(len(opponents) * len(variations))
        points += [Point({OPPONENT: entry["id"], **settings}, one) for settings, one in variations]
    if not points:
        raise BadInput(f"there is no opponent to fight{''.join(f'; {problem}' for problem in problems[:1])}")
    return points, problems


def _against(study: Study, entry: dict[str, Any]) -> Study:
    """The first combatant's side stays. The opponent takes the id of the first of the rest, so that goals still fit."""
    scene, document = study.scene, study.document
    sides = [sheet.side or sheet.id for sheet in scene.sheets]
    staying = [seat for seat, side in enumerate(sides) if side == sides[0]]
    seat = next((seat for seat, side in enumerate(sides) if side != sides[0]), None)
    if seat is None:
        raise BadInput("the encounter has no other side to replace")
    old = scene.sheets[seat]
    entry = entry | {"id": old.id, "side": unused_id(OPPONENT, sides[:1]), "at": old.at, "initiative": old.initiative}
    if old.at:
        sheets = [scene.sheets[one] for one in staying]
        taken = [Space(sheet.at, scene.grid.span_of(sheet.span)) for sheet in sheets if sheet.at]
        [entry] = placed(scene.grid, taken, [entry], old.at)
    combatants = [entry if one == seat else document["combatants"][one] for one in sorted([*staying, seat])]
    ids = [scene.sheets[one].id for one in (*staying, seat)]  # the opponent's side is new, so `auto` must go by id
    auto = [name for name in ids if study.auto and name in study.automatic]
    return Study(document | {"combatants": combatants}, study.addons, study.until, auto=auto)
