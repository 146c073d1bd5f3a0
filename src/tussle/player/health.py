"""What hit points mean to each creature, found by asking the rules."""

from bisect import bisect_left
from functools import cache

from tussle.core.forking import ForkingTable
from tussle.core.state import Gauge, State
from tussle.tactics.cast import Cast


class Health:
    def __init__(self, cast: Cast) -> None:
        self._cast, self._scene = cast, cast.scene
        self._start = cast.scene.before_the_fight()
        self._table = ForkingTable(cast.scene, self._start)
        self.floor = cache(self._floor)
        self._typical = cache(self._typical_of)

    def life(self, name: str, state: State) -> int:
        """How much more damage would put it out."""
        return self._left(name, state) - self.floor(name)

    def for_planning(self, name: str, state: State) -> int:
        """The hit points that it is taken to keep while the player plans: any that bring the conditions it has now."""
        return self._typical(name, self._left(name, state))

    def _left(self, name: str, state: State) -> int:
        return state.gauge(self._scene.seats[name], Gauge.NET)

    def _floor(self, name: str) -> int:
        """The most hit points at which it is out, which is 0 in most games."""
        most = self._table.creatures[name].sheet.hp
        possible = range(-3 * most - 50, most)
        return possible.start + bisect_left(possible, True, key=lambda hp: not self._is_out_at(name, hp)) - 1

    def _typical_of(self, name: str, left: int) -> int:
        most, conditions = self._table.creatures[name].sheet.hp, self._conditions_at(name, max(left, 1))
        usual = most // 2 + 1  # able to fight, and to be healed
        return next((hp for hp in (usual, most, most // 3, 1) if self._conditions_at(name, hp) == conditions), usual)

    def _is_out_at(self, name: str, hp: int) -> bool:
        self._conditions_at(name, hp)
        return self._cast.is_out(self._table.creatures[name])

    def _conditions_at(self, name: str, hp: int) -> frozenset[str]:
        seat, start = self._scene.seats[name], self._start
        self._table.reset(start.with_health((*start.hp[:seat], hp, *start.hp[seat + 1 :]), (0,) * len(start.hp)))
        return self._table.creatures[name].status.keys
