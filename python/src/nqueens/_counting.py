"""Counting solutions, exactly or not, and estimating the time that it takes."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex

from . import _arguments, _native
from ._arguments import Path, Shard
from ._board import BoardLike, countable
from ._jobs import Call, Options, Unpack, run_job
from ._results import Approximation, Estimate, Outcome

Symmetry = Literal["half-turn", "quarter-turn"]

_SYMMETRIES = ("half-turn", "quarter-turn")
_BRIEF_SIZE = 10  # a count up to this size ends sooner than a thread could start
_TOO_LARGE = f": approximate_count() goes up to {_native.max_approximate_size}"


def count(
    board: BoardLike,
    *,
    unique: bool = False,
    symmetry: Symmetry | None = None,
    checkpoint: Path | None = None,
    label: str | None = None,
    verify: bool = False,
    **options: Unpack[Options],
) -> int:
    """The exact number of solutions, for n up to 32 or a puzzle with up to 32 empty rows.

    `unique` counts them up to rotation and reflection, and `symmetry` only those that the turn
    leaves unchanged. The same call resumes from its `checkpoint` file, as does the program, and
    `label` names this run there. `verify` recomputes a sample by another route, and reports each
    check as a Notice. The time grows steeply with n.

    >>> count(8), count(8, unique=True), count(8, symmetry="half-turn")
    (92, 12, 4)
    >>> count(nqueens.Board(8, queens=[(3, 3), (4, 1)]))
    2
    """
    total = _run(board, None, unique, symmetry, checkpoint, label, verify, options)["total"]
    assert isinstance(total, int)  # a count that is cut short raises
    return total


def run_count(
    board: BoardLike,
    *,
    shard: Shard | None = None,
    unique: bool = False,
    checkpoint: Path | None = None,
    label: str | None = None,
    verify: bool = False,
    **options: Unpack[Options],
) -> Outcome:
    """As count, with a report on the run, and perhaps for only one shard of the work.

    Part 3 of 16 is (3, 16) or "3/16". Parts 3 and 4 are (range(3, 5), 16) or "3..4/16". Parts count
    from 0. Give each shard its own checkpoint, and merge the files.

    >>> halves = [run_count(14, shard=(part, 2)) for part in range(2)]
    >>> sum(half.partial_sum for half in halves), halves[0].total
    (365596, None)
    """
    return Outcome(**_run(board, shard, unique, None, checkpoint, label, verify, options))


def _run(
    board: BoardLike,
    shard: Shard | None,
    unique: bool,
    symmetry: Symmetry | None,
    checkpoint: Path | None,
    label: str | None,
    verify: bool,
    options: Options,
) -> dict[str, Any]:
    native = countable(board, _TOO_LARGE)
    job = _native.run_count(
        native,
        _arguments.shard_name(shard),
        b"" if label is None else _arguments.utf8("label", label),
        bool(unique),
        bool(verify),
        None if symmetry is None else _arguments.either("symmetry", symmetry, *_SYMMETRIES),
    )
    is_brief = native.size() <= _BRIEF_SIZE and checkpoint is None and not verify
    with Call("counting", options, checkpoint) as call:
        return call.run(job, is_brief=is_brief)


def estimate(
    board: BoardLike,
    *,
    shard: Shard | None = None,
    checkpoint: Path | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """The time that run_count would take here, from timing samples for up to about 20 seconds.

    With a checkpoint, which is only read, it is the time that is left.

    >>> time = estimate(14)
    >>> time.seconds_low <= time.seconds <= time.seconds_high
    True
    """
    part = _arguments.shard_name(shard)
    job = _native.estimate_count(countable(board), part, b"", False, False, None)
    with Call("estimating", options, checkpoint) as call:
        return Estimate(**call.run(job))


def count_by_column(board: BoardLike, **options: Unpack[Options]) -> list[int]:
    """For each column, the number of solutions in which row 0 has its queen there.

    >>> count_by_column(8)
    [4, 8, 16, 18, 18, 16, 8, 4]
    """
    return run_job("counting", _native.count_by_column(countable(board)), options)


def count_by_square(board: BoardLike, **options: Unpack[Options]) -> list[list[int]]:
    """For each square, as [row][column], the number of solutions that have a queen on it.

    >>> count_by_square(4)
    [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]]
    """
    return run_job("counting", _native.count_by_square(countable(board)), options)


def approximate_count(
    n: SupportsIndex,
    seconds: float | str = 10,
    *,
    seed: SupportsIndex | None = None,
    replicas: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Approximation:
    """An estimate of the number of solutions, for n up to 1000, made in about `seconds`.

    Four times the time halves its interval. At least 16 independent replicas run, however long they
    take. If `replicas` is given, exactly that many do.

    >>> 10.3 < approximate_count(20, seconds=0.1, seed=1).log10 < 10.9  # Q(20) is 3.9e10
    True
    """
    size = _arguments.integer("n", n, 0, _native.max_approximate_size)
    time = _arguments.duration("seconds", seconds)
    seed = _arguments.seed_or_fresh(seed)
    runs = 0 if replicas is None else _arguments.integer("replicas", replicas, 0, 2**63)
    job = _native.approximate_count(size, time, seed, runs)
    return Approximation(**run_job("sampling", job, options), seed=seed)
