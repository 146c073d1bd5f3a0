"""The exact chance of reaching a goal, round by round."""

from tussle import limits
from tussle.errors import BadInput
from tussle.lab.arrays import Graph, Lattice
from tussle.lab.chain import Explorer, Progress, quietly
from tussle.lab.forward import by_round
from tussle.lab.referee import GOAL_REACHED
from tussle.lab.results import Chance
from tussle.lab.sampling import wounded_in_a_sample
from tussle.lab.study import Goal, Study


def lattice_of(study: Study, goal: Goal | None, progress: Progress) -> Lattice:
    explorer = Explorer(study, goal)
    if len(study.scene.sheets) > 2:  # a few sampled rounds show far sooner than the search that too many can be hurt
        explorer.wounded |= wounded_in_a_sample(study, goal)
    return Lattice(Graph(explorer.explore(progress, limits.POSTURES.most, explorer.check_cells), study.start))


def chance_of(study: Study, goal: str, rounds: int, progress: Progress = quietly) -> Chance:
    check_rounds(rounds)
    wanted = study.goal(goal)
    chances = by_round(lattice_of(study, wanted, progress), GOAL_REACHED, rounds, progress)
    return Chance(" ".join(wanted), chances, study.assumptions)


def check_rounds(rounds: int) -> None:
    limits.ROUNDS.check(rounds)
    if rounds < 1:
        raise BadInput(f"the rounds must be at least 1, not {rounds}")
