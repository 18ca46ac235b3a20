import os

import numpy as np
import pytest

import nqueens
from nqueens import Board, _arguments

TAKE_A_SIZE = [
    nqueens.approximate_count,
    nqueens.count,
    nqueens.count_by_column,
    nqueens.estimate,
    nqueens.run_count,
    nqueens.solutions,
    nqueens.solutions_array,
    nqueens.solve,
    nqueens.solve_n_queens,
    Board,
]


@pytest.mark.parametrize("function", TAKE_A_SIZE)
def test_bad_sizes(function):
    for n in (-1, 2**31, 2**32 + 8, 2**64 + 8, 10**5000, np.uint64(2**32 + 8)):
        with pytest.raises(ValueError, match="n must be from 0 to"):
            function(n)
    for n in (8.0, "8", None, True, [8], np.float64(8), np.array([8, 8])):
        with pytest.raises(TypeError):
            function(n)


def test_numpy_numbers():
    options = {"threads": np.int64(1), "memory": np.uint64(2**30), "timeout": np.float32(60)}
    assert nqueens.count(np.uint8(8), **options) == 92
    assert nqueens.solve(np.int32(30), seed=np.uint64(5)) == nqueens.solve(30, seed=5)


def test_sizes_and_times_as_text():
    assert nqueens.count(14, memory="1G", timeout="2h") == 365596
    sizes = [_arguments.size("memory", text) for text in ("1G", "1.5 GiB", "512mb", "100")]
    assert sizes == [2**30, 3 * 2**29, 2**29, 100]
    with pytest.raises(nqueens.ResourceError, match="memory"):
        nqueens.count(24, memory="1K")
    with pytest.raises(TimeoutError, match="0.02 s"):
        nqueens.count(26, engine="dfs", timeout="20ms")


BAD_VALUES = {
    "count(33)": "approximate_count",
    "count(Board(33))": "empty rows",
    "solutions(Board(10_001))": "10000",
    "solutions(Board(8, 'a1'), unique=True)": "plain board",
    "solutions(8, skip=-1)": "skip",
    "solutions(8, threads=-1)": "threads",
    "solutions_array(8, limit=-1)": "limit",
    "count(8, threads=2**32 + 1)": "threads",
    "count(8, memory=2**64)": "memory",
    "count(8, engine='fast')": "auto, dfs or join",
    "count(8, simd='abacus')": "abacus",
    "count(8, timeout=float('nan'))": "timeout",
    "count(8, timeout=10**400)": "timeout",
    "count(8, checkpoint='')": "checkpoint",
    "count(8, checkpoint='a\\0b')": "checkpoint",
    "count(8, checkpoint='q.ckpt', label='x' * 500)": "label",
    "count(Board(8, 'a1'), unique=True)": "unique",
    "count(8, symmetry='mirror')": "half-turn",
    "count(8, symmetry='half-turn', unique=True)": "classes",
    "count(Board(8, 'a1'), symmetry='half-turn')": "plain board",
    "run_count(8, shard=(2, 2))": "shard",
    "run_count(8, shard=(0, 2**32 + 1))": "shard",
    "run_count(8, shard='3..2/4')": "shard",
    "run_count(8, shard=(range(0, 4, 2), 4))": "shard",
    "run_count(8, shard='half')": "shard",
    "approximate_count(20, seconds=-1)": "seconds",
    "approximate_count(20, replicas=3)": "replicas",
    "solve(8, seed=2**64)": "seed",
    "solve(10_000_001, random=True)": "10000000",
    "merge([])": "files",
    "audit('.', tasks=[])": "tasks",
    "audit('.', tasks=[2**32])": "task",
    "audit('.', tasks=[1], seed=1)": "seed",
    "audit('.', seed='abc')": "SHA-256",
    "Board(8, [(8, 0)])": "queens: a row",
    "Board(8, blocked=[(0, 2**32)])": "blocked: a column",
    "Board(8, 'z9')": "z9",
    "Board(8, ['a1,b2'])": "one square",
    "Board(8, blocked_diagonals=[('a1', 'up')])": "rising",
    "Board(8).with_white_rows(256)": "mask",
    "Board.parse('')": "no board",
    "is_solution(['.X..', '...X', 'X...', '..X.'])": "Q is a queen",
    "is_solution([(0, 1), (1, 3), (2, 0), (3, 2)])": "0, 1 or one character, not 3",
    "is_solution([[0.5]])": "0.5",
    "check_all([], 33)": "32",
    "count(8, memory='lots')": "memory must be .* 512M",
    "count(8, memory='1.5.G')": "memory",
    "count(8, timeout='soon')": "timeout must be .* 10m",
    "draw([(0,), (1, 0)])": "one size",
    "heat_map([[1, 2], [3]])": "square",
    "heat_map([[1]], Board(2))": "square",
    "heat_map([[-1]])": "a count",
    "draw(Board(1001))": "1000",
    "draw(solutions(14))": "10000",
}

BAD_TYPES = {
    "count(8, threads=1.5)": "threads",
    "count(8, engine=1)": "engine",
    "count(8, progress='yes')": "progress",
    "count(8, timeout=[1])": "timeout",
    "count(8, stop=True)": "stop",
    "count(8, thread=1)": "'thread'.*threads",
    "check_all([1, 3, 0, 2], 4)": "a solution",
    "count(8, checkpoint=3)": "checkpoint",
    "count(8, label=3)": "label",
    "run_count(8, shard=1)": "shard",
    "status(None)": "files",
    "Board('.Q\\nQ.')": "Board.parse",
    "Board(8, (3, 3))": "a square is",
    "Board(8, [{1, 2}])": "a square is",
    "Board(8, [(1.0, 2)])": "a row",
    "Board.parse(8)": "text",
    "is_solution({0: 1, 1: 3, 2: 0, 3: 2})": "sequence",
    "is_solution('1302')": "sequence",
    "is_solution([1.0, 3, 0, 2])": "integer",
    "is_solution([2**70, 0.5])": "integer",
    "heat_map(8)": "count_by_square",
    "is_solution(None)": "sequence",
}


@pytest.mark.parametrize("call", [*BAD_VALUES, *BAD_TYPES])
def test_a_bad_argument_is_named(call):
    error = ValueError if call in BAD_VALUES else TypeError
    with pytest.raises(error, match=(BAD_VALUES | BAD_TYPES)[call]):
        eval(call, dict(vars(nqueens)))
    assert os.listdir() == []
