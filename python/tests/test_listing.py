import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import CLASSES, TOTALS, output_of, plain_solutions, random_puzzles

import nqueens
from nqueens import Board, _listing


@pytest.mark.parametrize("n", range(9))
def test_every_form_matches_a_plain_search(n):
    expected = list(plain_solutions(n))
    assert list(nqueens.solutions(n)) == expected
    assert nqueens.solutions_array(n).shape == (len(expected), n)
    assert nqueens.solutions_array(n).tolist() == [list(each) for each in expected]
    drawn = [["".join(".Q"[c == queen] for c in range(n)) for queen in each] for each in expected]
    assert nqueens.solve_n_queens(n) == drawn
    assert [each.rows() for each in nqueens.solutions(n)] == drawn


@pytest.mark.parametrize("columns_per_batch", [8, 30, 1 << 22])
def test_puzzles_in_batches_of_any_size(monkeypatch, columns_per_batch):
    monkeypatch.setattr(_listing, "_COLUMNS_PER_BATCH", columns_per_batch)
    for board, expected in random_puzzles(30):
        assert list(nqueens.solutions(board)) == expected
        for skip in (1, len(expected) // 2, len(expected), 2**200):
            assert list(nqueens.solutions(board, skip=skip)) == expected[skip:]
            part = nqueens.solutions_array(board, skip=skip, limit=3).tolist()
            assert part == [list(each) for each in expected[skip:][:3]]


def test_batches_on_many_threads_leave_out_and_repeat_nothing():
    found = list(nqueens.solutions(13))
    assert len(found) == TOTALS[13]
    assert found == sorted(set(found))
    assert all(map(nqueens.is_solution, found[::97]))
    assert np.array_equal(nqueens.solutions_array(13, threads=1), found)


def test_batches_that_time_cuts_short(monkeypatch):
    whole = nqueens.solutions_array(14)
    assert len(whole) == TOTALS[14]
    monkeypatch.setattr(nqueens._jobs, "_WAIT_SECONDS", 0.002)
    assert np.array_equal(nqueens.solutions_array(14), whole)


def test_classes():
    def images(s):
        for each in (s, tuple(map(s.index, range(len(s))))):
            flipped = tuple(len(s) - 1 - c for c in each)
            yield from (each, each[::-1], flipped, flipped[::-1])

    firsts = sorted({min(images(each)) for each in plain_solutions(8)})
    for skip in (0, 1, 11, 12, 13):
        assert list(nqueens.solutions(8, unique=True, skip=skip)) == firsts[skip:]
    assert [len(nqueens.solutions_array(n, unique=True)) for n in range(13)] == CLASSES[:13]


def test_large_boards_are_lazy():
    assert next(nqueens.solutions(24))[:12] == (0, 2, 4, 1, 3, 8, 10, 13, 17, 21, 18, 22)
    first = list(itertools.islice(nqueens.solutions(20), 50))
    assert np.array_equal(nqueens.solutions_array(20, limit=50), first)
    assert nqueens.solutions_array(32, limit=0).shape == (0, 32)


@pytest.mark.parametrize("n", [40, 64, 65, 300])
def test_puzzles_above_32(n):
    whole = nqueens.solve(n)
    board = Board(n, queens=list(enumerate(whole))[: n - 18])
    found = list(nqueens.solutions(board))
    assert whole in found
    assert found == sorted(set(found))
    assert all(map(nqueens.is_solution, found))
    assert len(found) == nqueens.count(board) == sum(nqueens.count_by_column(board))
    array = nqueens.solutions_array(board)
    assert array.dtype == (np.int8 if n <= 64 else np.int16)
    assert np.array_equal(array, found)


def test_results_can_be_changed():
    array, boards = nqueens.solutions_array(4), nqueens.solve_n_queens(4)
    array += 1
    boards[0].clear()
    assert array[0].tolist() == [2, 4, 1, 3]
    assert len(boards[1]) == 4


def test_threads_may_share_an_iterator():
    shared = nqueens.solutions(12)
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(list, [shared] * 4))
    assert sorted(itertools.chain(*parts)) == list(nqueens.solutions(12))


def test_a_closed_iterator_has_ended():
    iterator = nqueens.solutions(8)
    next(iterator)
    iterator.close()
    assert list(iterator) == []


@pytest.mark.parametrize("n", [24, 32])
def test_a_result_that_cannot_fit_is_refused(n):
    with pytest.raises(MemoryError, match=r"solutions\(\)"):
        nqueens.solve_n_queens(n)
    for options in ({}, {"unique": True}, {"limit": 10**18}, {"skip": 5}):
        with pytest.raises(MemoryError):
            nqueens.solutions_array(n, **options)
    for board in (Board(n), Board(n, queens="a1", blocked="c5")):
        with pytest.raises(MemoryError):
            nqueens.solutions_array(board)


def test_a_short_part_of_a_huge_list_fits():
    for impossible in (Board(30, "a1,b2"), Board(30, "a1", blocked="a1")):
        assert nqueens.solutions_array(impossible).shape == (0, 30)
    assert nqueens.solutions_array(Board(24, blocked="a1"), limit=3).shape == (3, 24)


def test_a_solution_that_does_not_fit_in_little_memory(monkeypatch):
    monkeypatch.setattr(nqueens._native, "usable_memory", lambda: 65_000)
    with pytest.raises(MemoryError):
        nqueens.solve(1_000_000)
    with pytest.raises(MemoryError):
        nqueens.solve(2000).rows()


def test_numpy_is_optional():
    script = """
        import sys
        assert "numpy" not in sys.modules and "tqdm" not in sys.modules
        sys.modules["numpy"] = None
        print(len(list(nqueens.solutions(8))))
        try:
            nqueens.solutions_array(8)
        except ImportError as error:
            print(error)
    """
    assert output_of(script) == "92\nsolutions_array needs NumPy: pip install numpy"
