import itertools

import numpy as np
import pytest
from support import plain_solutions, random_puzzles

import nqueens
from nqueens import Board


def test_checking_every_placement_of_five():
    expected = set(plain_solutions(5))
    for columns in itertools.product(range(5), repeat=5):
        assert nqueens.is_solution(columns) == (columns in expected)
        assert (nqueens.find_attack(columns) is None) == (columns in expected)


def test_forms_of_a_solution():
    for form in (np.array([1, 3, 0, 2]), iter([1, 3, 0, 2]), bytes([1, 3, 0, 2]), []):
        assert nqueens.is_solution(form)
    assert all(map(nqueens.is_solution, nqueens.solve_n_queens(6)))
    assert not nqueens.is_solution([".Q..", "...Q", "Q..Q", "..Q."])
    assert not nqueens.is_solution([".Q..", "...Q", "Q..", "..Q."])


@pytest.mark.parametrize("column", [-2, 4, 2**32 + 2, 2**64 + 2, 2 - 2**32, np.uint64(2**32 + 2)])
def test_a_column_off_the_board_does_not_wrap(column):
    assert not nqueens.is_solution([1, 3, 0, column])
    with pytest.raises(ValueError, match="row 3"):
        nqueens.find_attack([1, 3, 0, column])


class Table:
    """As a pandas DataFrame, which iterates over the labels of its columns."""

    ndim = 2

    def __init__(self, array):
        self.array = array

    def __array__(self):
        return self.array

    def __iter__(self):
        return iter(range(len(self.array)))


GRIDS = {
    "floats": lambda grid: grid,
    "booleans": lambda grid: grid.astype(bool),
    "table": Table,
    "lists": lambda grid: grid.astype(int).tolist(),
    "rows as arrays": list,
    "characters": lambda grid: np.where(grid, "Q", ".").tolist(),
    "array of characters": lambda grid: np.where(grid, "Q", "-"),
    "blank squares": lambda grid: np.where(grid, "Q", "").tolist(),
    "chess pieces": lambda grid: np.where(grid, "♛", "·").tolist(),
    "digits": lambda grid: ["".join(row) for row in np.where(grid, "1", "0")],
    "spaced": lambda grid: [" ".join(row) for row in np.where(grid, "Q", ".")],
}


@pytest.mark.parametrize("form", GRIDS.values(), ids=GRIDS)
def test_a_grid_is_taken_wherever_a_solution_is(form):
    solutions = list(plain_solutions(6))
    grids = [np.eye(6)[list(columns)] for columns in solutions]
    assert all(nqueens.is_solution(form(grid)) for grid in grids)
    assert nqueens.check_all(map(form, grids), 6)
    assert nqueens.draw(form(grids[0])) == nqueens.draw(solutions[0])
    assert nqueens.draw(map(form, grids)) == nqueens.draw(solutions)
    assert Board.parse(form(grids[0])) == Board(6, enumerate(solutions[0]))
    assert not nqueens.is_solution(form(np.eye(4)))
    assert nqueens.find_attack(form(np.eye(4))) == ((0, 0), (1, 1))
    assert not nqueens.is_solution(form(grids[0] + grids[1]))
    grids[0][2] = 0
    assert not nqueens.is_solution(form(grids[0]))


def test_a_list_of_solutions_is_not_taken_for_a_grid():
    assert nqueens.draw(nqueens.solutions(1)) == nqueens.draw([0]) == nqueens.draw([[1]])
    assert nqueens.draw(nqueens.solutions_array(6)).svg.count('href="#board"') == 4


def test_check_all_agrees_with_a_plain_search():
    plain = [(n, list(plain_solutions(n))) for n in range(7)]
    for board, expected in [*plain, *random_puzzles(30)]:
        verdict = nqueens.check_all(reversed(expected), board)
        assert verdict
        assert str(verdict) == f"valid: every solution once, {len(expected)} in all"
        if expected:
            short = nqueens.check_all(expected[:-1], board)
            assert (bool(short), short.missing, short.repeated) == (False, expected[-1], None)
            long = nqueens.check_all([*expected, expected[0]], board)
            assert (bool(long), long.missing, long.repeated) == (False, None, expected[0])


def test_check_all_takes_a_solver_that_reuses_its_list():
    def solver(columns):
        for columns[:] in plain_solutions(6):
            yield columns

    assert nqueens.check_all(solver([]), 6)


@pytest.mark.parametrize(
    ("board", "wrong", "reason"),
    [
        (4, (0, 2, 4, 1, 3), "there are 5 rows, not 4"),
        (4, ["-Q--", "---Q", "Q---"], "the text, line 1: the board that starts here is not square"),
        (4, (2, 4, 1, 3), "row 1 must have one queen"),
        (4, (0, 1, 2, 3), "the queens at (0, 0) and (1, 1) attack"),
        (Board(4, blocked=[(1, 0)]), (2, 0, 3, 1), "the queen at (1, 0) is on a blocked square"),
        (Board(4, queens=[(1, 3)]), (2, 0, 3, 1), "the fixed queen at (1, 3) is not there"),
    ],
)
def test_check_all_says_why_an_item_is_no_solution(board, wrong, reason):
    right = list(nqueens.solutions(board))
    verdict = nqueens.check_all([*right, wrong, wrong], board)
    assert not verdict
    assert (verdict.invalid, verdict.missing, verdict.repeated) == (2, None, None)
    assert f"in item {len(right)}, {reason}" in str(verdict)
