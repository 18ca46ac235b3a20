"""Checking what another solver found: one solution, or all of them."""

from __future__ import annotations

import itertools
import operator
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsFloat, SupportsIndex

from . import _arguments, _native
from ._board import Board, BoardLike, Square, countable
from ._jobs import Call, Options, Unpack
from ._solving import COLUMNS_PER_PIECE, Solution, solution_from

# The column of each row's queen, or a grid whose rows are text or sequences of squares.
Placement = Iterable[SupportsIndex] | Iterable[str] | Iterable[Iterable[str | SupportsFloat]]

_NO_COLUMN = -1  # off the board, so no placement that has it is a solution


def is_solution(placement: Placement) -> bool:
    """Whether these columns, or this grid, put n queens on n rows with none attacked.

    A grid is a list of rows or an array. It holds 0 and 1, or characters such as Q and a dot.

    >>> is_solution([1, 3, 0, 2]), is_solution([".Q", "Q."]), is_solution([1, 3, 0, 2**40])
    (True, False, False)
    >>> is_solution([[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]])
    True
    """
    return _native.is_solution(columns_of(placement).tobytes())


def find_attack(placement: Placement) -> tuple[Square, Square] | None:
    """The first two queens that attack each other, or None for a solution.

    Raises ValueError unless each row has one queen on the board.

    >>> find_attack([1, 3, 2, 0])
    ((1, 3), (2, 2))
    """
    return _native.find_attack(columns_on_board(placement).tobytes())


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """What check_all found. It is true only if nothing is wrong, and it prints what is.

    Of the `checked` items, `invalid` are no solutions, and `first_invalid` says why for the first.
    `missing` and `repeated` are each one example, or None.
    """

    checked: int
    invalid: int
    first_invalid: str | None
    missing: Solution | None
    repeated: Solution | None

    def __bool__(self) -> bool:
        return not self.invalid and self.missing is None and self.repeated is None

    def __str__(self) -> str:
        faults = []
        if self.invalid:
            faults.append(f"invalid: {self.invalid} of {self.checked}; {self.first_invalid}")
        if self.missing is not None:
            faults.append(f"missing: {self.missing!r}")
        if self.repeated is not None:
            faults.append(f"repeated: {self.repeated!r}")
        return "\n".join(faults) or f"valid: every solution once, {self.checked} in all"


def check_all(
    solutions: Iterable[Placement], board: BoardLike, **options: Unpack[Options]
) -> Verdict:
    """Whether these are all the solutions of the board, each once, in any order.

    Each may have any form that is_solution takes. They are read one at a time, and each takes
    24 bytes of memory.

    >>> bool(check_all([(2, 0, 3, 1), (1, 3, 0, 2)], 4))
    True
    >>> print(check_all([(1, 3, 0, 2), (1, 3, 2, 0), (1, 3, 0, 2)], 4))
    invalid: 1 of 3; in item 1, the queens at (1, 3) and (2, 2) attack each other
    missing: (2, 0, 3, 1)
    repeated: (1, 3, 0, 2)
    """
    native = countable(board)
    roll = _native.RollCall(native)
    checked, invalid, first_invalid = 0, 0, None
    with Call("checking", options) as call:
        for placement in solutions:
            call.raise_if_over()
            try:
                columns = columns_of(placement)
            except ValueError as unreadable:
                invalid += 1
                first_invalid = first_invalid or f"in item {checked}, {unreadable}"
            else:
                if not roll.add(columns.tobytes()):
                    invalid += 1
                    first_invalid = first_invalid or f"in item {checked}, {_fault(columns, native)}"
            checked += 1
            if checked % 10_000 == 0:
                call.report()
        missing, repeated = map(solution_from, call.run(roll.finish()))
        call.report(fraction=1.0)
    return Verdict(
        checked=checked,
        invalid=invalid,
        first_invalid=first_invalid,
        missing=missing,
        repeated=repeated,
    )


def _fault(columns: array[int], board: _native.Board) -> str:
    """Why these columns do not solve the board."""
    if len(columns) != board.size():
        return f"there are {len(columns)} rows, not {board.size()}"
    try:
        attack = find_attack(columns)
    except ValueError as error:
        return str(error)
    if attack:
        return f"the queens at {attack[0]} and {attack[1]} attack each other"
    for square in enumerate(columns):
        if board.is_blocked(square):
            return f"the queen at {square} is on a blocked square"
    lacking = next((row, column) for row, column in board.queens() if columns[row] != column)
    return f"the fixed queen at {lacking} is not there"


def columns_on_board(placement: Placement) -> array[int]:
    """As columns_of, and raises ValueError for a column that is off the board."""
    columns = columns_of(placement)
    n = len(columns)
    for row, column in enumerate(columns):
        if not 0 <= column < n:
            raise ValueError(f"row {row} must have one queen, in a column from 0 to {n - 1}")
    return columns


def columns_of(placement: Placement) -> array[int]:
    """Each row's column as a C int. A row without exactly one queen gets one off the board."""
    if isinstance(placement, str) or not _arguments.is_sequence(placement):
        raise _arguments.wrong_type("a solution", "a sequence of columns or of rows", placement)
    columns = array("i")
    items = iter(_arguments.by_rows(placement))
    while piece := list(itertools.islice(items, COLUMNS_PER_PIECE)):
        if not columns and _arguments.is_sequence(piece[0]):
            return _columns_of_grid([_arguments.grid_line(row) for row in (*piece, *items)])
        try:
            columns.fromlist(piece)
        except OverflowError:
            columns.extend(max(_NO_COLUMN, min(operator.index(each), 2**31 - 1)) for each in piece)
    return columns


def _columns_of_grid(rows: list[str]) -> array[int]:
    n = len(rows)
    text = "".join(rows)
    if text.count("Q") + text.count(".") != len(text):
        rows = _plain_rows(rows)
    one_queen = (
        row.index("Q") if len(row) == n and row.count("Q") == 1 else _NO_COLUMN for row in rows
    )
    return array("i", one_queen)


def _plain_rows(rows: list[str]) -> list[str]:
    """Rows of Q and dots, from rows in any other notation that Board.parse reads."""
    n = len(rows)
    if all(len(row) == n and not row.strip("Q ") for row in rows):
        return rows  # they have only Q and spaces, which Board.parse would trim
    board = Board.parse(rows, n)
    if board.blocked and not board.queens:
        raise ValueError("this grid has no queen: X and # are blocked squares, and Q is a queen")
    squares: list[Any] = [["."] * n for _ in rows]
    for row, column in board.queens:
        squares[row][column] = "Q"
    return list(map("".join, squares))
