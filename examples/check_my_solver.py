"""Tests a home-made solver, and a faster one that gives only valid boards but misses some."""

import itertools
from collections.abc import Iterator

import nqueens


def my_solver(n: int) -> Iterator[tuple[int, ...]]:
    for columns in itertools.permutations(range(n)):
        rising = {row + column for row, column in enumerate(columns)}
        falling = {row - column for row, column in enumerate(columns)}
        if len(rising) == len(falling) == n:
            yield columns


def my_faster_solver(n: int) -> Iterator[tuple[int, ...]]:
    """Takes the left half of row 0 and mirrors it, but forgets the middle column of an odd n."""
    for columns in my_solver(n):
        if columns[0] < n // 2:
            yield columns
            yield tuple(n - 1 - column for column in columns)


for solver in (my_solver, my_faster_solver):
    for n in (6, 7):
        print(f"{solver.__name__}({n}): {nqueens.check_all(solver(n), n)}")
