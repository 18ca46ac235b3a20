"""Solutions in lexicographic order. binding/listing.cpp explains the batches that they come in."""

from __future__ import annotations

import itertools
import math
import operator
import os
import struct
import sys
import threading
from array import array
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from . import _arguments, _native
from ._board import BoardLike, countable
from ._jobs import Call, Event, Options, Unpack
from ._solving import Solution, row_text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_COLUMNS_PER_BATCH = 1 << 22
_GROWTH = 16  # an iterator's first batch is one solution, and each later one this many times more
_BRIEF_SIZE = 9  # a listing up to this size ends sooner than a thread could start


class _Batch(NamedTuple):
    size: int
    columns: bytes
    is_last: bool


class _Listing:
    """What is to be listed. It has no position: each batch is found from the one before."""

    def __init__(self, board: BoardLike, unique: bool, skip: SupportsIndex) -> None:
        self.board = countable(board)
        self.n = self.board.size()
        self.unique = bool(unique)
        self.skip = _arguments.place_in_list("skip", skip)
        # The type is wide enough that row + column cannot overflow in a NumPy array.
        self.type_code = "b" if self.n <= 64 else "h"
        self.layout = struct.Struct(f"{self.n}{self.type_code}")

    def batch(self, call: Call, previous: _Batch | None, most: float) -> _Batch:
        size = int(min(most, _COLUMNS_PER_BATCH // max(self.n, 1)))
        skip = 0 if previous else self.skip
        after = array("i", self.last_of(previous)).tobytes() if previous else None
        list_batch = _native.list_as_int8 if self.type_code == "b" else _native.list_as_int16
        job = list_batch(self.board, self.unique, skip, size, after)
        return _Batch(*call.run(job, is_brief=self.n <= _BRIEF_SIZE or size == 0))

    def batches(self, call: Call, limit: float = math.inf) -> Iterator[_Batch]:
        batch, listed = None, 0
        while listed < limit and not (batch and batch.is_last):
            batch = self.batch(call, batch, limit - listed)
            listed += batch.size
            yield batch
            done = 1.0 if batch.is_last else max(listed / limit, self._place(batch))
            call.report(stage="listing", fraction=done, seconds_left=None)

    def require_room(self, call: Call, bytes_each: int, limit: float = math.inf) -> None:
        """The system promises more memory than it has, so just trying could kill the process."""
        most = int(min(limit, _arguments.MAX_UINT64))
        job = _native.fits_in_memory(self.board, self.unique, self.skip, most, bytes_each)
        if not call.run(job, is_brief=self.board.is_plain() or self.n <= _BRIEF_SIZE):
            raise MemoryError(
                f"there are more than the {_native.usable_memory() // bytes_each} solutions that "
                "fit in memory: use solutions() to take them one at a time"
            )

    def last_of(self, batch: _Batch) -> tuple[int, ...]:
        return self.layout.unpack_from(batch.columns, (batch.size - 1) * self.layout.size)

    def _place(self, batch: _Batch) -> float:
        """Roughly how much of the list has gone by.

        The last solution is read as a fraction in base n. For n = 10, (2, 5, 7, ...) gives 0.257.
        """
        digits = self.last_of(batch)[:4]
        return sum((column / self.n**place for place, column in enumerate(digits, start=1)), 0.0)

    def unpack(self, batch: _Batch) -> Iterator[Solution]:
        if self.n == 0:
            return itertools.repeat(Solution(), batch.size)
        return map(Solution, self.layout.iter_unpack(batch.columns))


class _State(NamedTuple):
    """Where an iterator stands. It is one value, so that Ctrl-C cannot leave it half changed."""

    ready: Iterator[Solution]  # what is left of the batch
    batch: _Batch | None


class Solutions(_native.RefilledIterator, Iterator[Solution]):
    """What solutions() returns.

    It holds no thread between two steps, so it may be dropped at any time, shared by threads or
    inherited by a forked child. After Ctrl-C it goes on exactly where it was.
    """

    def __init__(
        self, listing: _Listing, threads: SupportsIndex | None, stop: Event | None
    ) -> None:
        listing.batch(Call("listing", {}), None, 0)  # raises now for a board that cannot be listed
        self._listing = listing
        self._call = Call("listing", {"threads": threads, "stop": stop})
        self._may_be_cancelled = stop is not None
        self._state = _State(iter(()), None)
        # A forked child may inherit a lock while it is held, so each process takes its own.
        self._locks: dict[int, threading.RLock] = {}

    def _refill(self, used_up: _State) -> None:
        """Called by __next__, which is in binding/listing.cpp."""
        previous = used_up.batch
        if previous and previous.is_last:
            raise StopIteration
        with self._locks.setdefault(os.getpid(), threading.RLock()):
            if self._state is not used_up:
                return  # another thread has refilled it
            most = previous.size * _GROWTH if previous else 1
            batch = self._listing.batch(self._call, previous, most)
            ready = self._listing.unpack(batch)
            if self._may_be_cancelled:
                # zip calls raise_if_over first and takes a solution second. No Python code runs
                # after that, so neither Cancelled nor Ctrl-C can lose the solution.
                looks = iter(self._call.raise_if_over, True)
                ready = map(operator.itemgetter(1), zip(looks, ready))
            refilled = _State(ready, batch)
            if self._state is used_up:  # close() or a signal handler may have come between
                self._state = refilled

    def close(self) -> None:
        """Ends the iteration, as for a generator. There is never a need to."""
        self._state = _State(iter(()), _Batch(0, b"", True))


def solutions(
    board: BoardLike,
    *,
    unique: bool = False,
    skip: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    stop: Event | None = None,
) -> Solutions:
    """An iterator over the solutions in lexicographic order, which searches only a little ahead.

    `unique` gives the first of each class under rotation and reflection. `skip=1000` leaves out the
    first thousand, and without `unique` jumps over them by counting. While the `stop` event is set,
    each step raises Cancelled.

    >>> list(solutions(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    >>> next(solutions(8, skip=91))
    (7, 3, 0, 2, 5, 1, 6, 4)
    """
    return Solutions(_Listing(board, unique, skip), threads, stop)


def solve_n_queens(n: SupportsIndex, **options: Unpack[Options]) -> list[list[str]]:
    """Every solution in lexicographic order, as rows of Q and . (the classic exercise).

    Raises MemoryError at once if they cannot fit: n = 16 takes 3 GB.

    >>> solve_n_queens(4)
    [['.Q..', '...Q', 'Q...', '..Q.'], ['..Q.', 'Q...', '...Q', '.Q..']]
    """
    n = _arguments.integer("n", n, 0, _native.max_count_size)
    listing = _Listing(n, False, 0)
    rows = [row_text(column, n) for column in range(n)]  # all the boards share these strings
    each = sys.getsizeof([None] * n) + 24  # with its place in the outer list, and rounding
    boards: list[list[str]] = []
    with Call("listing", options) as call:
        listing.require_room(call, each)
        for batch in listing.batches(call):
            boards += _native.drawn_boards(batch.size, batch.columns, rows)
    return boards


def solutions_array(
    board: BoardLike,
    *,
    unique: bool = False,
    skip: SupportsIndex = 0,
    limit: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> NDArray[np.signedinteger[Any]]:
    """Up to `limit` of solutions(), as a NumPy array with one solution a row.

    Its type is int8, or int16 above n = 64. Raises MemoryError before it lists anything if the
    array cannot fit. That comes at once, unless a puzzle is so near the limit that it must be
    counted.

    >>> solutions_array(4)
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]], dtype=int8)
    """
    try:
        import numpy as np
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("solutions_array needs NumPy: pip install numpy") from error
    listing = _Listing(board, unique, skip)
    most = math.inf if limit is None else _arguments.place_in_list("limit", limit)
    columns, size = bytearray(), 0
    with Call("listing", options) as call:
        listing.require_room(call, listing.layout.size, most)
        for batch in listing.batches(call, most):
            columns += batch.columns
            size += batch.size
    return np.frombuffer(columns, listing.type_code).reshape(size, listing.n)
