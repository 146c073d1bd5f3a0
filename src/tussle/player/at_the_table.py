"""The automatic player as a live table uses it: with a short search, from the position at hand."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.player.crowds import Crowd
from tussle.player.player import Player
from tussle.tactics.cast import Cast, Defeat, usual_defeats

_IN_USE = threading.Lock()  # a player has tables of its own, so it serves one thread at a time


@contextmanager
def player_at_the_table(scene: Scene, state: State, side: str, ends: Sequence[Defeat] = ()) -> Iterator[Player]:
    """One that plays a side. A command that has paused is run again from its start, so the last few are kept."""
    with _IN_USE:
        yield _player(_crowd(scene, side, tuple(ends or usual_defeats(scene.ruleset))), state)


@lru_cache(maxsize=4)
def _crowd(scene: Scene, side: str, ends: tuple[Defeat, ...]) -> Crowd:
    return Crowd(Cast(scene, [side], ends))


@lru_cache(maxsize=4)
def _player(crowd: Crowd, state: State) -> Player:
    return Player.for_one_turn(crowd, state)
