from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussle.core.grid import Obstacle, Space, Terrain
from tussle.core.hexes import Hexes
from tussle.core.squares import Squares

OPEN = Squares(Terrain(), diagonal_cost=2)
cells = st.tuples(st.integers(-6, 6), st.integers(-6, 6))
spaces = st.builds(Space, cells, st.sampled_from([1, 2, 3, 6]))


def between(one, other):
    return frozenset({frozenset({one, other})})


@given(spaces, spaces)
def test_distance_is_between_the_nearest_cells(one, other):
    gaps = (max(abs(x - u), abs(y - v)) for x, y in OPEN.cells(one) for u, v in OPEN.cells(other))
    assert OPEN.distance(one, other) == min(gaps)


@given(cells, cells)
def test_a_line_takes_single_steps_to_its_end(start, end):
    line = [start, *OPEN.line(start, end)]
    assert line[-1] == end
    assert len(line) - 1 == OPEN.distance(Space(start), Space(end))


@pytest.mark.parametrize(("beside", "step"), [((2, 0), (1, 0)), ((2, 1), (1, 0)), ((2, 2), (1, 1)), ((1, -1), (0, -1))])
def test_away_from_a_big_creature_is_square_to_the_side_that_it_touches(beside, step):
    assert OPEN.step((0, 0), OPEN.heading(Space((0, 0), 2), Space(beside))) == step


def test_the_edge_is_not_a_wall():
    grid = Squares(Terrain((4, 4), frozenset({(2, 1)})))
    assert grid.obstacle_to(Space((3, 3)), (4, 3)) is Obstacle.EDGE
    assert grid.obstacle_to(Space((0, 0), 2), (1, 0)) is Obstacle.WALL


def test_a_thin_wall_stops_steps_and_sight_but_fills_no_cell():
    grid = Squares(Terrain(thin_walls=between((1, 1), (2, 1))))
    assert grid.obstacle_to(Space((1, 1)), (2, 1)) is Obstacle.WALL
    assert grid.obstacle_to(Space((2, 0)), (2, 1)) is None
    assert not grid.in_sight(Space((0, 1)), Space((3, 1)))
    assert grid.in_sight(Space((0, 1), 2), Space((3, 1), 2))


def test_a_diagonal_passes_one_corner_but_not_between_two():
    assert Squares(Terrain(walls=frozenset({(1, 0)}))).obstacle_to(Space((0, 0)), (1, 1)) is None
    assert Squares(Terrain(walls=frozenset({(1, 0), (0, 1)}))).obstacle_to(Space((0, 0)), (1, 1)) is Obstacle.WALL


def test_a_big_creature_cannot_stand_across_a_thin_wall():
    grid = Squares(Terrain(thin_walls=between((1, 1), (2, 1))))
    assert grid.obstacle_in(Space((1, 1), 2)) is Obstacle.WALL
    assert grid.obstacle_to(Space((1, 2), 2), (1, 1)) is Obstacle.WALL


HEXES = Hexes(Terrain())


@pytest.mark.parametrize(
    ("cell", "neighbours"),
    [
        ((2, 2), {(1, 2), (3, 2), (1, 1), (2, 1), (1, 3), (2, 3)}),
        ((2, 3), {(1, 3), (3, 3), (2, 2), (3, 2), (2, 4), (3, 4)}),
    ],
)
def test_odd_rows_of_hexes_are_shifted_right(cell, neighbours):
    assert set(HEXES.around(Space(cell), 1)) == neighbours == {HEXES.step(cell, way) for way in HEXES.headings}


@given(cells, cells)
def test_a_line_of_hexes_takes_single_steps_to_its_end_and_away_leads_away(start, end):
    line = [start, *HEXES.line(start, end)]
    assert line[-1] == end
    assert all(HEXES.distance(Space(one), Space(other)) == 1 for one, other in pairwise(line))
    beyond = HEXES.step(end, HEXES.heading(Space(start), Space(end)))
    assert HEXES.distance(Space(start), Space(beyond)) == len(line)
