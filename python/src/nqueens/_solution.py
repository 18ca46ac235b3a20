"""A solution, and checking one."""

from __future__ import annotations

import itertools
import operator
from array import array
from collections.abc import Iterable
from typing import Any, SupportsIndex

from . import _arguments, _native
from ._board import MAX_PRINTED_SIZE, Square, is_ordered

Placement = Iterable[SupportsIndex] | Iterable[str]

_PIECE = 1 << 16  # columns to convert between two looks at signals
_NO_COLUMN = -1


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
    pieces = (columns[start : start + _PIECE] for start in range(0, len(columns), _PIECE))
    return Solution(itertools.chain.from_iterable(pieces))


def columns_of(placement: Placement) -> array[int]:
    """Columns or rows of text as C ints. What cannot be a column becomes one off the board."""
    if isinstance(placement, str) or not (
        isinstance(placement, Iterable) and is_ordered(placement)
    ):
        raise _arguments.wrong_type("a solution", "a sequence of columns or of rows", placement)
    columns = array("i")
    items: Iterable[Any] = iter(placement)
    while piece := list(itertools.islice(items, _PIECE)):
        if not columns and isinstance(piece[0], str):
            rows = [_arguments.text("each row", row) for row in (*piece, *items)]
            return array("i", (_column_in(row, len(rows)) for row in rows))
        try:
            columns.fromlist(piece)
        except OverflowError:
            columns.extend(max(_NO_COLUMN, min(operator.index(each), 2**31 - 1)) for each in piece)
    return columns


def _column_in(row: str, n: int) -> int:
    if not set(row) <= {"Q", "."}:
        raise ValueError(
            f"a row holds only Q and ., not {row!r}: Board.parse reads other notations"
        )
    return row.index("Q") if len(row) == n and row.count("Q") == 1 else _NO_COLUMN


def is_solution(placement: Placement) -> bool:
    """Whether these columns, or rows of Q and ., put n queens on n rows with none attacked.

    >>> is_solution([1, 3, 0, 2]), is_solution([".Q", "Q."]), is_solution([1, 3, 0, 2**40])
    (True, False, False)
    """
    return _native.is_solution(columns_of(placement).tobytes())


def find_attack(placement: Placement) -> tuple[Square, Square] | None:
    """The first two queens that attack each other, or None for a solution.

    Raises ValueError unless each row has one queen on the board.

    >>> find_attack([1, 3, 2, 0])
    ((1, 3), (2, 2))
    """
    return _native.find_attack(columns_on_board(placement).tobytes())


def columns_on_board(placement: Placement) -> array[int]:
    columns = columns_of(placement)
    n = len(columns)
    for row, column in enumerate(columns):
        if not 0 <= column < n:
            raise ValueError(f"row {row} must have one queen, in a column from 0 to {n - 1}")
    return columns
