"""Pictures of boards."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sized
from dataclasses import dataclass, field
from typing import Any

from . import _arguments, _native
from ._board import Board
from ._solution import Placement, columns_on_board

_MOST_QUEENS = 1_000_000  # 40 MB of text


@dataclass(frozen=True, slots=True)
class Drawing:
    """A picture that a notebook shows. `svg` is its text."""

    svg: str = field(repr=False)

    def save(self, path: _arguments.Path) -> None:
        """Writes an SVG file."""
        with open(_arguments.path("path", path), "w", encoding="utf-8") as file:
            file.write(self.svg)

    def _repr_svg_(self) -> str:
        return self.svg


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
    drawn: list[list[int]] = []
    for placement in _one_or_several(boards):
        columns = columns_on_board(placement).tolist()
        n = len(columns) if n is None else n
        if len(columns) != n:
            raise ValueError(f"a picture's boards have one size, not {n} and {len(columns)}")
        _require_drawable(n)
        most = min(_native.max_svg_boards, _MOST_QUEENS // max(n, 1))
        if len(drawn) == most:
            raise ValueError(f"a picture holds at most {most} boards of size {n}")
        drawn.append(columns)
    _require_drawable(n or 0)
    marks = Board(0) if puzzle is None else puzzle
    return Drawing(_native.draw_solutions(n or 0, drawn, marks._native))


def _one_or_several(boards: Iterable[Any]) -> Iterable[Placement]:
    if not isinstance(boards, Iterable):
        raise _arguments.wrong_type("boards", "a Board, a solution or several solutions", boards)
    items = iter(boards)
    first = list(itertools.islice(items, 1))
    if first and (isinstance(first[0], str) or not isinstance(first[0], Iterable)):
        return [boards if isinstance(boards, Sized) else [*first, *items]]
    return itertools.chain(first, items)


def _require_drawable(n: int) -> None:
    _arguments.integer("a drawn board's size", n, 0, _native.max_svg_size)
