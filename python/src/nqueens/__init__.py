"""Count, list and solve N-Queens on all cores.

>>> import nqueens
>>> nqueens.count(12)
14200
>>> next(nqueens.solutions(8))
(0, 4, 7, 5, 2, 6, 1, 3)

A solution is a tuple that holds the column of each row's queen. Rows and columns count from 0, and
row 0 is printed first. An argument called `board` is a size or a Board.

Long calls let other threads run, stop on Ctrl-C, and share these options:

threads   At most this many. None takes every core that the process may use.
engine    "auto", "dfs" or "join". All give the same answers.
memory    A cap in bytes on the engine's working memory.
simd      "scalar" or a vector target, such as "avx2". None takes the best.
progress  True shows a bar, through tqdm. A function is called with a Progress, on the caller's
          thread, about ten times a second. What it raises ends the call.
timeout   Seconds after which the call stops and raises TimeoutError.
"""

from . import _native
from ._board import Board
from ._checkpoints import audit, merge, status
from ._counting import approximate_count, count, count_by_column, estimate, run_count
from ._drawing import Drawing, draw
from ._errors import Notice, ResourceError, VerificationError
from ._listing import Solutions, solutions, solutions_array, solve_n_queens
from ._results import (
    Approximation,
    AuditForecast,
    AuditReport,
    Estimate,
    Mismatch,
    Outcome,
    Progress,
    Run,
    Status,
)
from ._solution import Solution, find_attack, is_solution
from ._solving import solution_at, solve

__version__ = _native.version

__all__ = [
    "Approximation",
    "AuditForecast",
    "AuditReport",
    "Board",
    "Drawing",
    "Estimate",
    "Mismatch",
    "Notice",
    "Outcome",
    "Progress",
    "ResourceError",
    "Run",
    "Solution",
    "Solutions",
    "Status",
    "VerificationError",
    "approximate_count",
    "audit",
    "count",
    "count_by_column",
    "draw",
    "estimate",
    "find_attack",
    "is_solution",
    "merge",
    "run_count",
    "solution_at",
    "solutions",
    "solutions_array",
    "solve",
    "solve_n_queens",
    "status",
]

# Pickles and tracebacks are to name nqueens.Board, whichever private module holds it.
for _name in __all__:
    globals()[_name].__module__ = __name__
