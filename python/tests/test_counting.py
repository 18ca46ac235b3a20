import math

import pytest
from support import CLASSES, TOTALS, plain_solutions, random_puzzles

import nqueens
from nqueens import Board


@pytest.mark.parametrize("engine", ["auto", "dfs", "join"])
def test_totals_and_classes(engine):
    assert [nqueens.count(n, engine=engine) for n in range(15)] == TOTALS
    assert [nqueens.count(n, engine=engine, unique=True) for n in range(15)] == CLASSES


def test_a_total_above_32_bits():
    total = nqueens.count(19)
    assert (type(total), total) == (int, 4968057848)


def test_puzzles():
    for board, expected in random_puzzles(40):
        assert nqueens.count(board) == len(expected)
        firsts = [solution[0] for solution in expected]
        assert nqueens.count_by_column(board) == [firsts.count(c) for c in range(board.n)]


def test_options_reach_the_library():
    outcome = nqueens.run_count(12, threads=1, engine="join", simd="scalar")
    assert (outcome.total, outcome.threads) == (14200, 1)
    assert (outcome.engine, outcome.simd) == ("join", "scalar")
    assert nqueens.run_count(15, engine="dfs").engine == "dfs"
    with pytest.raises(nqueens.ResourceError, match="memory"):
        nqueens.count(24, memory=1)


@pytest.mark.parametrize("n", range(9))
def test_symmetric_counts(n):
    found = list(plain_solutions(n))
    half = [s for s in found if all(s[n - 1 - r] == n - 1 - c for r, c in enumerate(s))]
    quarter = [s for s in found if all(s[c] == n - 1 - r for r, c in enumerate(s))]
    assert nqueens.count(n, symmetry="half-turn") == len(half)
    assert nqueens.count(n, symmetry="quarter-turn") == len(quarter)


def test_white_rows():
    mask = sum(
        1 << row for row, column in enumerate((0, 4, 7, 5, 2, 6, 1, 3)) if row % 2 == column % 2
    )
    expected = [
        solution
        for solution in plain_solutions(8)
        if all((mask >> r & 1) != (r + c) % 2 for r, c in enumerate(solution))
    ]
    assert list(nqueens.solutions(Board(8).with_white_rows(mask))) == expected != []


def test_an_approximation_repeats_and_is_no_count():
    first = nqueens.approximate_count(14, seconds=0.05, seed=3, replicas=32)
    assert abs(first.log10 - math.log10(TOTALS[14])) < 0.1
    assert first.log10_low < first.log10 < first.log10_high
    assert (first.seed, first.replicas) == (3, 32)
    assert first == nqueens.approximate_count(14, seconds=0.05, seed=3, replicas=32, threads=1)
    with pytest.raises(TypeError):
        int(first)
    assert str(nqueens.approximate_count(3)).startswith("about 0 ")


def test_an_approximation_too_large_for_a_float_prints():
    huge = nqueens.Approximation(
        log10=2158, log10_low=2157.99999, log10_high=2158.5, replicas=16, seed=0
    )
    assert str(huge) == "about 1.000e+2158 (95% interval: 1.000e+2158 to 3.162e+2158)"
