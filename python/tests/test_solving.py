import pickle

import pytest
from support import plain_solutions, random_puzzles

import nqueens
from nqueens import Board, Solution


@pytest.mark.parametrize("options", [{}, {"random": True}, {"seed": 0}, {"uniform": True}])
def test_small_boards_and_puzzles(options):
    plain = [(n, list(plain_solutions(n))) for n in range(7)]
    for board, expected in [*plain, *random_puzzles(20)]:
        assert nqueens.solve(board, **options) in (expected or [None])


def test_a_large_board():
    solution = nqueens.solve(200_000)
    assert len(solution) == 200_000
    assert nqueens.is_solution(solution)
    assert not nqueens.is_solution([*solution[:-1], solution[0]])
    assert nqueens.find_attack(solution) is None


def test_a_large_puzzle():
    half = list(enumerate(nqueens.solve(2000, seed=1)))[::2]
    solution = nqueens.solve(Board(2000, queens=half))
    assert nqueens.is_solution(solution)
    assert list(enumerate(solution))[::2] == half


def test_seeds():
    for board in (50, Board(50, queens="a2")):
        assert nqueens.solve(board, seed=2**64 - 1) == nqueens.solve(board, seed=2**64 - 1)
        assert nqueens.solve(board, seed=1) != nqueens.solve(board, seed=2**32 + 1)
        assert nqueens.solve(board, random=True) != nqueens.solve(board, random=True)


def test_uniform_draws_are_even():
    draws = [nqueens.solve(5, uniform=True, seed=seed, threads=1) for seed in range(500)]
    chi_square = sum((draws.count(each) - 50) ** 2 / 50 for each in plain_solutions(5))
    assert chi_square < 27.9  # passed once in 1000 times with 9 degrees of freedom


def test_solution_at():
    expected = list(plain_solutions(7))
    assert [nqueens.solution_at(7, index) for index in range(41)] == [*expected, None]
    for wraps_to_zero in (2**32, 2**64, 2**128):
        assert nqueens.solution_at(7, wraps_to_zero) is None


def test_a_solution_is_a_tuple():
    solution = nqueens.solve(4)
    assert isinstance(solution, tuple)
    assert {solution} == {(1, 3, 0, 2)}
    copy = pickle.loads(pickle.dumps(solution))
    assert (type(copy), copy) == (Solution, solution)
    assert str(nqueens.solve(500)) == str(tuple(nqueens.solve(500)))


def test_samples():
    puzzle = nqueens.Board(8, queens="b4,d5")
    drawn = nqueens.sample(puzzle, 40, seed=1)
    assert len(drawn) == 40
    assert set(drawn) == set(nqueens.solutions(puzzle))
    assert drawn[0] == nqueens.solve(puzzle, uniform=True, seed=1)
    assert nqueens.sample(10, 20) != nqueens.sample(10, 20)
    assert (nqueens.sample(3, 5), nqueens.sample(0, 2)) == ([], [(), ()])
    with pytest.raises(MemoryError):
        nqueens.sample(8, 2**60)


def test_counts_by_square():
    expected = [[0] * 7 for _ in range(7)]
    for solution in nqueens.solutions(7):
        for row, column in enumerate(solution):
            expected[row][column] += 1
    assert nqueens.count_by_square(7) == expected
