"""Refusing a list of solutions that cannot fit, before any is listed.

The system promises more memory than it has, so simply trying would get the process killed.
"""

import math
import random

from . import _native
from ._jobs import Call
from ._solving import find_at

_TRIFLING_BYTES = 1 << 20  # not worth asking the system about
_POPULATION = 400


def require_room(
    call: Call, board: _native.Board, *, unique: bool, skip: int, limit: float, bytes_each: int
) -> None:
    most = min(limit, math.factorial(len(_native.empty_rows(board))))
    if most * bytes_each <= _TRIFLING_BYTES:
        return
    room = _native.usable_memory() // bytes_each
    if most > room and _has_more_than(skip + room, call, board, unique):
        raise MemoryError(
            f"there are more than the {room} solutions that fit in memory: "
            "use solutions() to take them one at a time"
        )


def _has_more_than(bound: int, call: Call, board: _native.Board, unique: bool) -> bool:
    if board.is_plain():
        # A class has at most eight solutions, and nearly always that many.
        return _native.solutions_to_expect(board.size()) // (8 if unique else 1) > bound
    return _has_far_more_than(bound, board) or find_at(call, board, bound) is not None


def _has_far_more_than(bound: int, board: _native.Board) -> bool:
    """Spares the minutes that counting up to a billion can take.

    An unbiased estimate passes 16 times the truth at most once in 16 tries, by Markov's inequality.
    So for a puzzle within the bound, 8 of 12 do that less than once in a million.
    """
    rows, chance = free_squares(board), random.Random(0)
    votes = {True: 0, False: 0}
    while votes[True] < 8 and votes[False] < 5:
        votes[rough_count(rows, chance) > 16 * bound] += 1
    return votes[True] == 8


def free_squares(board: _native.Board) -> list[list[int]]:
    """For each empty row, its free squares, each as a mask with a bit for each of its three lines."""
    queens = board.queens()
    if board.attacking_pair() or any(board.is_blocked(*queen) for queen in queens):
        return [[]]

    def lines(row: int, column: int) -> set[tuple[str, int]]:
        return {("|", column), ("/", row + column), ("\\", row - column)}

    taken = {line for queen in queens for line in lines(*queen)}
    columns = [column for column in range(board.size()) if ("|", column) not in taken]
    bits: dict[tuple[str, int], int] = {}
    return [
        [
            sum(bits.setdefault(line, 1 << len(bits)) for line in lines(row, column))
            for column in columns
            if taken.isdisjoint(lines(row, column)) and not board.is_blocked(row, column)
        ]
        for row in _native.empty_rows(board)
    ]


def rough_count(rows: list[list[int]], chance: random.Random) -> float:
    """Follows a sample of the placements down the rows, and multiplies its growth in each."""
    estimate, placements = 1.0, [0]
    for squares in rows:
        longer = [used | square for used in placements for square in squares if not used & square]
        if not longer:
            return 0.0
        estimate *= len(longer) / len(placements)
        placements = chance.sample(longer, min(len(longer), _POPULATION))
    return estimate
