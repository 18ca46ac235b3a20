"""Pictures of boards."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
from collections.abc import Collection, Iterable, Sized
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from . import _arguments, _native
from ._board import Board
from ._checking import Placement, columns_on_board

_MOST_QUEENS = 1_000_000  # 40 MB of text
_CHECKPOINT_MARK = rb'"nqueens-checkpoint"|"busy_us"'  # its header, or a record if that is lost


@dataclass(frozen=True, slots=True)
class Drawing:
    """A picture that a notebook shows. `svg` is its text."""

    svg: str = field(repr=False)

    def save(self, path: _arguments.Path) -> None:
        """Writes an SVG file. An existing file is replaced only by the whole picture.

        Raises ValueError for a checkpoint, and for any ending but .svg, such as .png.
        """
        name = os.fsdecode(_arguments.path("path", path))
        if os.path.splitext(name)[1].lower() not in ("", ".svg"):
            raise ValueError(f"a picture is saved as SVG, so {name!r} should end in .svg")
        try:
            _replace_file(name, self.svg.encode())
        except OSError as error:
            raise OSError(error.errno, error.strerror, name) from None

    def _repr_svg_(self) -> str:
        return self.svg


def _replace_file(name: str, data: bytes) -> None:
    """Writes a new file beside the old one, and renames it once it is on the disk."""
    if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device
        with open(name, "wb") as stream:
            stream.write(data)
        return
    target, old_mode = os.path.realpath(name), None
    # Opening it for writing too refuses a file that is read-only.
    with contextlib.suppress(FileNotFoundError), open(target, "r+b") as old:
        if re.search(_CHECKPOINT_MARK, old.read(1 << 16).replace(b"\0", b"")):  # UTF-16 too
            raise ValueError(f"{name!r} is a checkpoint, which a picture must not replace")
        old_mode = os.fstat(old.fileno()).st_mode
    draft = os.path.join(os.path.dirname(target), f".nqueens-{os.urandom(8).hex()}.svg")
    try:
        with open(draft, "xb") as file:
            if old_mode is not None:
                os.fchmod(file.fileno(), old_mode & 0o777)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)


def draw(boards: Board | Placement | Iterable[Placement], puzzle: Board | None = None) -> Drawing:
    """A Board, a solution or several side by side, with the `puzzle`'s queens and blocks marked.

    >>> draw(nqueens.solutions(8, unique=True)).svg.count('href="#board"')
    12
    """
    if isinstance(boards, Board):
        _require_drawable(boards.n)
        if puzzle is not None:
            raise ValueError("puzzle goes with solutions, not with a Board")
        return Drawing(boards._native.draw())
    if puzzle is not None and not isinstance(puzzle, Board):
        raise _arguments.wrong_type("puzzle", "a Board", puzzle)
    n = None if puzzle is None else puzzle.n
    drawn: list[bytes] = []
    for placement in _one_or_several(boards):
        columns = columns_on_board(placement)
        n = len(columns) if n is None else n
        if len(columns) != n:
            raise ValueError(f"a picture's boards have one size, not {n} and {len(columns)}")
        _require_drawable(n)
        most = min(_native.max_svg_boards, _MOST_QUEENS // max(n, 1))
        if len(drawn) == most:
            raise ValueError(f"a picture holds at most {most} boards of size {n}")
        drawn.append(columns.tobytes())
    _require_drawable(n or 0)
    marks = Board(0) if puzzle is None else puzzle
    return Drawing(_native.draw_solutions(n or 0, drawn, marks._native))


def heat_map(counts: Iterable[Iterable[SupportsIndex]], puzzle: Board | None = None) -> Drawing:
    """The result of count_by_square in colours, with the `puzzle`'s queens and blocks marked.

    >>> heat_map(nqueens.count_by_square(8)).save("heat.svg")
    """
    if puzzle is not None and not isinstance(puzzle, Board):
        raise _arguments.wrong_type("puzzle", "a Board", puzzle)
    rows = list(_arguments.by_rows(counts)) if _arguments.is_sequence(counts) else None
    if rows is None or not all(map(_arguments.is_sequence, rows)):
        raise _arguments.wrong_type("counts", "the rows that count_by_square returns", counts)
    _require_drawable(len(rows))
    grid = [
        [_arguments.integer("a count", each, 0, _arguments.MAX_COUNT) for each in row]
        for row in rows
    ]
    board = Board(len(rows)) if puzzle is None else puzzle
    return Drawing(_native.draw_heat_map(grid, board._native))


def _one_or_several(boards: Iterable[Any]) -> Iterable[Placement]:
    """The placements in what draw was given: one as columns, one as a grid, or several."""
    if not isinstance(boards, Iterable):
        raise _arguments.wrong_type("boards", "a Board, a solution or several solutions", boards)
    items = iter(_arguments.by_rows(boards))
    head = list(itertools.islice(items, 1))
    if head and (isinstance(head[0], str) or not isinstance(head[0], Iterable)):
        return [boards if isinstance(boards, Sized) else [*head, *items]]
    if head and _is_grid_row(head[0]):
        head += itertools.islice(items, len(head[0]))
        if len(head) == len(head[0]) and all(map(_is_grid_row, head)):
            return [head]
    return itertools.chain(head, items)


def _is_grid_row(row: object) -> bool:
    """Whether this is a row of squares, and not a whole solution. (0,) is the solution of n = 1."""
    if not isinstance(row, Collection) or list(row) == [0]:
        return False
    return all(len(each) <= 1 if hasattr(each, "__len__") else each in (0, 1) for each in row)


def _require_drawable(n: int) -> None:
    _arguments.integer("a drawn board's size", n, 0, _native.max_svg_size)
