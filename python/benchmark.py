"""Times the package beside the program and beside plain Python.

usage: benchmark.py PROGRAM
"""

import os
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from collections.abc import Callable

import nqueens


def backtrack(n: int) -> list[list[str]]:
    """The usual answer to the exercise, with a set for the columns and for each diagonal."""
    boards: list[list[str]] = []
    queens: list[int] = []
    columns: set[int] = set()
    rising: set[int] = set()
    falling: set[int] = set()

    def fill(row: int) -> None:
        if row == n:
            boards.append(["." * column + "Q" + "." * (n - column - 1) for column in queens])
            return
        for column in range(n):
            if column in columns or row + column in rising or row - column in falling:
                continue
            queens.append(column)
            columns.add(column)
            rising.add(row + column)
            falling.add(row - column)
            fill(row + 1)
            queens.pop()
            columns.remove(column)
            rising.remove(row + column)
            falling.remove(row - column)

    fill(0)
    return boards


def cpu_seconds() -> float:
    """Of all this process's threads, and of the child processes that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def compare(
    name: str, ours: Callable[[], object], other: Callable[[], object], rounds: int
) -> None:
    """The least CPU time of each, taken in turns, with the garbage collector on."""
    times = [
        [timeit.timeit(call, "gc.enable()", cpu_seconds, number=1) for call in (ours, other)]
        for _ in range(rounds)
    ]
    mine, theirs = map(min, zip(*times, strict=True))
    print(f"{name}: {mine * 1e3:.1f} ms against {theirs * 1e3:.1f} ms, ratio {mine / theirs:.4f}")


def seconds_to_interrupt(call: Callable[[], object], after: float) -> float:
    threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT]).start()
    due = time.perf_counter() + after
    try:
        call()
    except KeyboardInterrupt:
        return time.perf_counter() - due
    sys.exit("the call ended before it could be interrupted")


def main(program: str) -> None:
    def command(*words: str) -> Callable[[], object]:
        return lambda: subprocess.run([program, *words], stdout=subprocess.DEVNULL, check=True)

    if nqueens.solve_n_queens(8) != backtrack(8):
        sys.exit("the two solvers disagree")
    warm = (
        min(timeit.repeat(lambda: nqueens.count(8), timer=cpu_seconds, number=1000, repeat=10))
        / 1000
    )
    print(f"count(8): {warm * 1e6:.1f} µs")
    compare(
        "count(20), the program",
        lambda: nqueens.count(20),
        command("count", "20", "--no-checkpoint"),
        3,
    )
    compare(
        "solve_n_queens(12), plain Python",
        lambda: nqueens.solve_n_queens(12),
        lambda: backtrack(12),
        3,
    )
    compare(
        "solutions_array(14), list 14 --format columns",
        lambda: nqueens.solutions_array(14),
        command("list", "14", "--format", "columns"),
        10,
    )
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        slowest = max(
            seconds_to_interrupt(
                lambda: nqueens.count(26, checkpoint=f"{folder}/{time.time()}"), after
            )
            for after in (0.01, 0.33, 1.27, 3.05)
        )
    print(f"Ctrl-C in count(26) with a checkpoint, slowest of 4: {slowest * 1e3:.0f} ms")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
