"""Count, list and solve N-Queens on all cores.

>>> import nqueens
>>> nqueens.count(12)
14200
>>> next(nqueens.solutions(8))
(0, 4, 7, 5, 2, 6, 1, 3)

A solution is a tuple that holds the column of each row's queen. Rows and columns count from 0, and
row 0 is printed first. An argument called `board` is a size or a Board.

Long calls let other threads run, and stop on Ctrl-C. They all take the keyword arguments threads,
engine, memory, simd, progress, timeout and stop, which help(nqueens.Options) describes.
"""

from . import _native
from ._board import Board
from ._checking import Verdict, check_all, find_attack, is_solution
from ._checkpoints import audit, merge, status
from ._counting import (
    approximate_count,
    count,
    count_by_column,
    count_by_square,
    estimate,
    run_count,
)
from ._drawing import Drawing, draw, heat_map
from ._errors import Cancelled, GaveUp, Notice, ResourceError, VerificationError
from ._jobs import Options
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
from ._solving import Solution, sample, solution_at, solve

__version__ = _native.version

__all__ = [
    "Approximation",
    "AuditForecast",
    "AuditReport",
    "Board",
    "Cancelled",
    "Drawing",
    "Estimate",
    "GaveUp",
    "Mismatch",
    "Notice",
    "Options",
    "Outcome",
    "Progress",
    "ResourceError",
    "Run",
    "Solution",
    "Solutions",
    "Status",
    "Verdict",
    "VerificationError",
    "approximate_count",
    "audit",
    "check_all",
    "count",
    "count_by_column",
    "count_by_square",
    "draw",
    "estimate",
    "find_attack",
    "heat_map",
    "is_solution",
    "merge",
    "run_count",
    "sample",
    "solution_at",
    "solutions",
    "solutions_array",
    "solve",
    "solve_n_queens",
    "status",
]

# Pickles and tracebacks should say nqueens.Board, and not nqueens._board.Board.
for _name in __all__:
    globals()[_name].__module__ = __name__
