"""Plain answers to compare with, and a way to run a script in a process of its own."""

import random
import subprocess
import sys
import textwrap
from pathlib import Path

from nqueens import Board

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
TOTALS = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]
CLASSES = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752]


def plain_solutions(n, queens=(), blocked=(), start=()):
    row = len(start)
    if row == n:
        yield start
        return
    for column in range(n):
        if (
            (row, column) not in blocked
            and all(c == column for r, c in queens if r == row)
            and all(abs(c - column) not in (0, row - r) for r, c in enumerate(start))
        ):
            yield from plain_solutions(n, queens, blocked, (*start, column))


def random_puzzles(count):
    """Pairs of a Board and its solutions."""
    chance = random.Random(16)
    for _ in range(count):
        n = chance.randint(4, 8)
        squares = [(row, column) for row in range(n) for column in range(n)]
        queens = chance.sample(squares, chance.randint(0, 1))
        blocked = chance.sample(squares, chance.randint(0, n))
        yield Board(n, queens, blocked), list(plain_solutions(n, queens, blocked))


# A shell starts a background job with SIGINT ignored, and Python 3.12 warns of a fork with threads.
PRELUDE = """\
import signal, warnings
import nqueens
signal.signal(signal.SIGINT, signal.default_int_handler)
warnings.filterwarnings("ignore", ".* is multi-threaded", DeprecationWarning)
"""


def command(script):
    """The script's command line. It is a file, so that a spawned process can import it."""
    Path("script.py").write_text(PRELUDE + textwrap.dedent(script))
    return [sys.executable, "script.py"]


def output_of(script):
    """What the script prints. It must end well, with nothing on standard error."""
    done = subprocess.run(command(script), capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()
