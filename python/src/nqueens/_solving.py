"""A solution, and the ways to find one."""

from __future__ import annotations

import itertools
from array import array
from typing import SupportsIndex

from . import _arguments, _native
from ._board import MAX_PRINTED_SIZE, Board, BoardLike, countable
from ._jobs import Call, Options, Unpack, run_job

COLUMNS_PER_PIECE = 1 << 16  # long lists are converted in pieces, so that Ctrl-C can come between

_BRIEF_SIZE = 100_000  # the formula solves this size sooner than a thread could start
_BYTES_PER_QUEEN = 56  # the int object, and the C and Python arrays that it passes through
_BYTES_PER_DRAW = 200
_TRIFLING_BYTES = 1 << 20  # not worth reading the system's files for


class Solution(tuple[int, ...]):
    """The column of each row's queen: a tuple that prints as a board, and is drawn in a notebook.

    >>> solution = nqueens.solve(4)
    >>> solution
    (1, 3, 0, 2)
    >>> print(solution)
    .Q..
    ...Q
    Q...
    ..Q.
    """

    __slots__ = ()

    def rows(self) -> list[str]:
        """The board as solve_n_queens gives it."""
        _require_memory(len(self) ** 2, f"a grid of {len(self)} rows")
        return [row_text(column, len(self)) for column in self]

    def __str__(self) -> str:
        return "\n".join(self.rows()) if len(self) <= MAX_PRINTED_SIZE else repr(self)

    def _repr_svg_(self) -> str | None:
        if not 0 < len(self) <= MAX_PRINTED_SIZE:
            return None
        return _native.draw_solutions(len(self), [array("i", self).tobytes()], _native.Board(0))


def row_text(column: int, n: int) -> str:
    return "." * column + "Q" + "." * (n - column - 1)


def solution_from(data: bytes | None) -> Solution | None:
    if data is None:
        return None
    columns = memoryview(data).cast("i")
    starts = range(0, len(columns), COLUMNS_PER_PIECE)
    pieces = (columns[start : start + COLUMNS_PER_PIECE] for start in starts)
    return Solution(itertools.chain.from_iterable(pieces))


def _require_memory(size: int, what: str) -> None:
    """The system promises more memory than it has, so just trying could kill the process."""
    if size > _TRIFLING_BYTES and size > _native.usable_memory():
        raise MemoryError(f"{what} does not fit in memory")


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
    if uniform:
        return next(iter(sample(board, 1, seed=seed, **options)), None)
    varied_seed = _arguments.seed_or_fresh(seed) if random or seed is not None else None
    if isinstance(board, Board):
        job = _native.complete_board(board._native, varied_seed)
        return solution_from(run_job("searching", job, options))
    by_formula = varied_seed is None
    largest = _native.max_solve_size if by_formula else _native.max_random_size
    n = _arguments.integer("n", board, 0, largest)
    _require_memory(n * _BYTES_PER_QUEEN, f"a tuple of {n} columns")
    with Call("searching", options) as call:
        job = _native.solve_plain(n, varied_seed)
        columns = call.run(job, is_brief=by_formula and n <= _BRIEF_SIZE)
        call.report(fraction=1.0)
    return solution_from(columns)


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
    job = _native.sample_solutions(native, draws, _arguments.seed_or_fresh(seed))
    bytes_each = native.size() * _BYTES_PER_QUEEN + _BYTES_PER_DRAW
    _require_memory(draws * bytes_each, f"a list of {draws} solutions")
    return [Solution(memoryview(each).cast("i")) for each in run_job("searching", job, options)]


def solution_at(
    board: BoardLike, index: SupportsIndex, **options: Unpack[Options]
) -> Solution | None:
    """The solution that has `index` others before it, or None. It is found by counting.

    >>> solution_at(8, 91), solution_at(8, 92)
    ((7, 3, 0, 2, 5, 1, 6, 4), None)
    """
    job = _native.solution_at(countable(board), _arguments.place_in_list("index", index))
    return solution_from(run_job("searching", job, options))
