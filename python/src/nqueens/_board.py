"""Puzzles: boards with fixed queens and blocked squares."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence, Sized
from typing import Any, Literal, SupportsIndex

from . import _arguments, _native
from ._jobs import Call

Square = tuple[int, int]
Slope = Literal["rising", "falling"]
SquareLike = str | Sequence[SupportsIndex]
Squares = str | Iterable[SquareLike]

MAX_PRINTED_SIZE = 100  # a wider grid would not fit a screen

_BRIEF_BYTES = 10_000  # this much is read sooner than a thread could start
_MAX_MASK_SIZE = 64  # the largest board whose rows the library can give as bit masks
_MOST_SQUARES_IN_REPR = 1000


class Board:
    """An n by n puzzle, for n up to 1,000,000. It cannot be changed.

    A square is (row, column), or a name such as "b4", where a1 is bottom left. A blocked diagonal
    is one of its squares with "rising" or "falling", as the board is printed. Fixed queens that
    attack each other or stand on blocked squares leave a puzzle with no solution.

    >>> board = Board(4, queens=[(0, 1)], blocked="a1,b1")
    >>> board
    Board(4, queens=[(0, 1)], blocked=[(3, 0), (3, 1)])
    >>> print(board)
    .Q..
    ....
    ....
    XX..
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        n: SupportsIndex,
        queens: Squares = (),
        blocked: Squares = (),
        blocked_diagonals: Iterable[tuple[SquareLike, Slope]] = (),
    ) -> None:
        if isinstance(n, str | bytes | os.PathLike | list | tuple):
            raise TypeError("n must be an integer: Board.parse takes text, and Board.read a file")
        size = _arguments.integer("n", n, 0, _native.max_board_size)
        diagonals = [_diagonal(each, size) for each in blocked_diagonals]
        self._native = _native.make_board(
            size, _squares("queens", queens, size), _squares("blocked", blocked, size), diagonals
        )

    @classmethod
    def parse(
        cls,
        text: str | bytes | Iterable[Any],
        n: SupportsIndex | None = None,
        *,
        notation: str | None = None,
    ) -> Board:
        """The board in this text or these lines, in any notation that the program reads.

        If `n` is given, the board must have that size. Squares that leave rows empty need it.
        `notation` settles an ambiguous text, as the program's --notation does.

        >>> Board.parse([".Q..", "....", "....", "XX.."]) == Board(4, "b4", "a1,b1")
        True
        >>> Board.parse("b4 d5", n=8).queens
        ((3, 3), (4, 1))
        """
        if isinstance(text, bytes | bytearray):
            return cls._from_bytes(bytes(text), b"the text", n, notation)
        if not isinstance(text, Iterable):
            raise _arguments.wrong_type("text", "a string, bytes or lines", text)
        if not isinstance(text, str):
            lines = map(_arguments.grid_line, _arguments.by_rows(text))
            text = "\n".join(line.rstrip("\r\n") for line in lines)
        return cls._from_bytes(text.encode(errors="replace"), b"the text", n, notation)

    @classmethod
    def read(
        cls, path: _arguments.Path, n: SupportsIndex | None = None, *, notation: str | None = None
    ) -> Board:
        """As parse, for a file in any encoding that the program reads."""
        name = _arguments.path("path", path)
        with open(path, "rb") as file:
            data = file.read(_native.max_puzzle_bytes + 1)  # enough for the reader to refuse it
        return cls._from_bytes(data, b"'" + name + b"'", n, notation)

    @classmethod
    def _from_bytes(
        cls, data: bytes, name: bytes, n: SupportsIndex | None, notation: str | None
    ) -> Board:
        size = None if n is None else _arguments.integer("n", n, 0, _native.max_board_size)
        named = None if notation is None else _arguments.utf8("notation", notation)
        job = _native.read_puzzle(data, name, size, named)
        return cls._wrap(Call("reading", {}).run(job, is_brief=len(data) <= _BRIEF_BYTES))

    @classmethod
    def _wrap(cls, native: _native.Board) -> Board:
        board = cls.__new__(cls)
        board._native = native
        return board

    @property
    def n(self) -> int:
        """The number of rows, and of columns."""
        return self._native.size()

    @property
    def queens(self) -> tuple[Square, ...]:
        """The fixed queens, in reading order."""
        return tuple(sorted(self._native.queens()))

    @property
    def blocked(self) -> tuple[Square, ...]:
        """The blocked squares in reading order, without those that only a diagonal blocks."""
        return tuple(self._native.blocked_squares())

    @property
    def blocked_diagonals(self) -> tuple[tuple[Square, Slope], ...]:
        """The blocked diagonals, each by its topmost square."""
        diagonals = self._native.blocked_diagonals()
        return tuple((top, "rising" if rises else "falling") for top, rises in diagonals)

    def is_blocked(self, square: SquareLike) -> bool:
        """Whether the square is blocked, alone or with a diagonal."""
        return self._native.is_blocked(_square("square", square, self.n))

    def find_attack(self) -> tuple[Square, Square] | None:
        """Two fixed queens that attack each other, if there are any.

        >>> Board(8, queens="a8,h1").find_attack()
        ((0, 0), (7, 7))
        """
        return self._native.attacking_pair()

    def with_queen(self, square: SquareLike) -> Board:
        """A copy of the board with a queen fixed on this square too."""
        return type(self)(self.n, [*self.queens, square], self.blocked, self.blocked_diagonals)

    def without_queen(self, square: SquareLike) -> Board:
        """A copy of the board with no queen on this square.

        >>> Board(8, "b4,d5").without_queen("d5").with_queen((0, 0))
        Board(8, queens=[(0, 0), (4, 1)])
        """
        kept = set(self.queens) - {_square("square", square, self.n)}
        return type(self)(self.n, sorted(kept), self.blocked, self.blocked_diagonals)

    def with_white_rows(self, mask: SupportsIndex) -> Board:
        """The board on which row r's queen has r + column even exactly if bit r of the mask is set.

        >>> sum(nqueens.count(Board(6).with_white_rows(mask)) for mask in range(2**6))
        4
        """
        mask = _arguments.integer("mask", mask, 0, _arguments.MAX_UINT32)
        return self._wrap(self._native.with_white_rows(mask))

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        # Equal boards may block their squares in different ways, so hash what they leave free.
        free = tuple(map(self._native.allowed, range(self.n))) if self.n <= _MAX_MASK_SIZE else ()
        return hash((self.n, self.queens, free))

    def __reduce__(self) -> tuple[type[Board], tuple[object, ...]]:
        return type(self), (self.n, self.queens, self.blocked, self.blocked_diagonals)

    def __repr__(self) -> str:
        parts = [str(self.n)]
        for name in ("queens", "blocked", "blocked_diagonals"):
            items = getattr(self, name)
            if len(items) > _MOST_SQUARES_IN_REPR:
                parts.append(f"{name}=<{len(items)} of them>")
            elif items:
                parts.append(f"{name}={list(items)}")
        return f"Board({', '.join(parts)})"

    def __str__(self) -> str:
        return self._native.grid().rstrip() if self.n <= MAX_PRINTED_SIZE else repr(self)

    def _repr_svg_(self) -> str | None:
        return self._native.draw() if 0 < self.n <= MAX_PRINTED_SIZE else None


BoardLike = SupportsIndex | Board


def countable(board: BoardLike, advice: str = "") -> _native.Board:
    """The board to count or list. A size is checked here, and a Board's limits by the library."""
    if isinstance(board, Board):
        return board._native
    if not hasattr(board, "__index__"):
        raise _arguments.wrong_type("board", "an integer or a Board", board)
    return _native.Board(_arguments.integer("n", board, 0, _native.max_count_size, advice))


def _square(name: str, square: object, n: int) -> Square:
    if isinstance(square, str):
        square, *others = _native.parse_squares(square.encode(), n)
        if others:
            raise ValueError(f"{name}: a name must be of one square, not of {len(others) + 1}")
        return square
    is_pair = isinstance(square, Sized) and len(square) == 2
    if not is_pair or not isinstance(square, Iterable) or not _arguments.is_sequence(square):
        raise TypeError(f"{name}: a square is (row, column) or a name such as 'b4', not {square!r}")
    row, column = square
    if n == 0:
        raise ValueError(f"{name}: a board of size 0 has no squares")
    return (
        _arguments.integer(f"{name}: a row", row, 0, n - 1),
        _arguments.integer(f"{name}: a column", column, 0, n - 1),
    )


def _squares(name: str, squares: Squares, n: int) -> list[Square]:
    if isinstance(squares, str):
        return _native.parse_squares(squares.encode(), n) if squares else []
    if not isinstance(squares, Iterable):
        raise _arguments.wrong_type(name, "squares", squares)
    return [_square(name, square, n) for square in squares]


def _diagonal(diagonal: object, n: int) -> tuple[Square, bool]:
    if not isinstance(diagonal, tuple | list) or len(diagonal) != 2:
        raise TypeError(f"a blocked diagonal is like ((0, 3), 'rising'), not {diagonal!r}")
    through, slope = diagonal
    rises = _arguments.either("a diagonal's slope", slope, "falling", "rising")
    return _square("blocked_diagonals", through, n), rises
