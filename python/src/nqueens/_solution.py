"""A solution."""

from __future__ import annotations

import itertools

from . import _native
from ._board import MAX_PRINTED_SIZE

COLUMNS_PER_PIECE = 1 << 16  # to convert between two looks at signals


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
        if len(self) ** 2 > 1 << 20 and len(self) ** 2 > _native.usable_memory():
            raise MemoryError(f"{len(self)} rows of {len(self)} squares do not fit in memory")
        return [row_text(column, len(self)) for column in self]

    def __str__(self) -> str:
        return "\n".join(self.rows()) if len(self) <= MAX_PRINTED_SIZE else repr(self)

    def _repr_svg_(self) -> str | None:
        if not 0 < len(self) <= MAX_PRINTED_SIZE:
            return None
        return _native.draw_solutions(len(self), [self], _native.Board(0))


def row_text(column: int, n: int) -> str:
    return "." * column + "Q" + "." * (n - column - 1)


def solution_from(data: bytes | None) -> Solution | None:
    if data is None:
        return None
    columns = memoryview(data).cast("i")
    starts = range(0, len(columns), COLUMNS_PER_PIECE)
    pieces = (columns[start : start + COLUMNS_PER_PIECE] for start in starts)
    return Solution(itertools.chain.from_iterable(pieces))
