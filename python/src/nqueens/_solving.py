"""Finding one solution."""

from __future__ import annotations

import math
from typing import SupportsIndex

from . import _arguments, _native
from ._board import Board, BoardLike, countable
from ._jobs import Call, Options, Unpack
from ._solution import Solution, solution_from

_BRIEF_SIZE = 100_000  # for the formula
_BYTES_PER_QUEEN = 56  # the int object, and the C and Python arrays that it passes through
_BYTES_PER_DRAW = 200
_TRIFLING_BYTES = 1 << 20


def solve(
    board: BoardLike,
    *,
    random: bool = False,
    uniform: bool = False,
    seed: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Solution | None:
    """One solution, or None if it is proved that there is none.

    A plain n may be 100,000,000. `random` or a `seed` gives a varied solution, for n up to
    10,000,000. `uniform` gives each solution an equal chance, in the time of a few counts. The same
    seed always gives the same solution. A hard puzzle may take any time, so consider a `timeout`.
    With over 2048 empty rows, one that resists both matching and local search raises GaveUp.

    >>> len(solve(1_000_000)), solve(3)
    (1000000, None)
    >>> solve(nqueens.Board(6, queens=[(0, 2)]))
    (2, 5, 1, 4, 0, 3)
    >>> solve(12, uniform=True, seed=7) == solve(12, uniform=True, seed=7)
    True
    """
    is_varied = random or uniform or seed is not None
    fixed_seed = _arguments.seed_or_fresh(seed)
    varied_seed = fixed_seed if is_varied else None
    with Call("searching", options) as call:
        if uniform:
            job = _native.uniform_solution(countable(board), fixed_seed)
        elif isinstance(board, Board):
            job = _native.complete_board(board._native, varied_seed)
        else:
            largest = _native.max_random_size if is_varied else _native.max_solve_size
            n = _arguments.integer("n", board, 0, largest)
            if n > _BRIEF_SIZE and n * _BYTES_PER_QUEEN > _native.usable_memory():
                raise MemoryError(f"a tuple of {n} columns does not fit in memory")
            job = _native.solve_plain(n, varied_seed)
            columns = call.run(job, is_brief=n <= _BRIEF_SIZE and not is_varied)
            call.report(fraction=1.0)
            return solution_from(columns)
        return solution_from(call.run(job))


def sample(
    board: BoardLike,
    k: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> list[Solution]:
    """`k` independent draws, in each of which every solution has the same chance.

    Draws may repeat, and the list is empty if there is no solution. The same seed gives the same
    draws. They share their work, so this is far quicker than calling solve `k` times.

    >>> drawn = sample(8, 2000, seed=1)
    >>> len(drawn), len(set(drawn))
    (2000, 92)
    """
    native, draws = countable(board), _arguments.integer("k", k, 0, _arguments.MAX_UINT64)
    fixed_seed = _arguments.seed_or_fresh(seed)
    size = draws * (native.size() * _BYTES_PER_QUEEN + _BYTES_PER_DRAW)
    if size > _TRIFLING_BYTES and size > _native.usable_memory():
        raise MemoryError(f"a list of {draws} solutions does not fit in memory")
    with Call("searching", options) as call:
        drawn = call.run(_native.sample_solutions(native, draws, fixed_seed))
        return [Solution(memoryview(columns).cast("i")) for columns in drawn]


def solution_at(
    board: BoardLike, index: SupportsIndex, **options: Unpack[Options]
) -> Solution | None:
    """The solution that has `index` others before it, or None. It is found by counting.

    >>> solution_at(8, 91), solution_at(8, 92)
    ((7, 3, 0, 2, 5, 1, 6, 4), None)
    """
    native, index = countable(board), _arguments.integer("index", index, 0, math.inf)
    with Call("counting", options) as call:
        job = _native.solution_at(native, min(index, _arguments.MAX_COUNT))
        return solution_from(call.run(job))
