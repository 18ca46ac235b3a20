"""Watching, merging and auditing checkpoint files. They may still be being written."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Literal, SupportsIndex

from . import _arguments, _native
from ._arguments import Path, Paths
from ._jobs import Call, Options, Unpack, run_job
from ._results import AuditForecast, AuditReport, Mismatch, Outcome, Run, Status


def status(files: Paths, **options: Unpack[Options]) -> Status:
    """How far the count in one checkpoint or several has come, and who has worked on it.

    >>> _ = nqueens.run_count(14, shard=(0, 2), checkpoint="half.ckpt", label="attic")
    >>> report = status("half.ckpt")
    >>> 0 < report.fraction < 1, report.runs[0].label
    (True, 'attic')
    """
    job = _native.checkpoint_status(_arguments.existing_files(files))
    fields = run_job("reading", job, options)
    fields["runs"] = tuple(Run(**run) for run in fields["runs"])
    return Status(**fields)


def merge(
    files: Paths,
    *,
    output: Path | None = None,
    unique: bool = False,
    verify: bool = False,
    **options: Unpack[Options],
) -> Outcome:
    """Adds up the files' records. The outcome's `total` is None if tasks are missing.

    `output` gets every intact record, in the same bytes whatever their order. `unique` and `verify`
    are as for count. Records that disagree, or an impossible total, raise VerificationError.

    >>> for part in range(2):
    ...     _ = nqueens.run_count(14, shard=(part, 2), checkpoint=f"{part}.ckpt")
    >>> merge(["0.ckpt", "1.ckpt"]).total, merge("0.ckpt").total
    (365596, None)
    """
    paths, target = _arguments.existing_files(files), _arguments.optional_path("output", output)
    job = _native.merge_checkpoints(paths, target, bool(unique), bool(verify))
    return Outcome(**run_job("merging", job, options))


def audit(
    files: Paths,
    *,
    sample: SupportsIndex | Literal["all"] | None = None,
    seed: SupportsIndex | str | None = None,
    tasks: Iterable[SupportsIndex] | None = None,
    announce: Callable[[AuditForecast], object] | None = None,
    **options: Unpack[Options],
) -> AuditReport:
    """Recomputes records on another code path. A wrong one is reported, not raised.

    It takes the `tasks` named, or else a `sample`, of 100 by default. The `seed` that picks the
    sample is a number, or a SHA-256 in hexadecimal, such as the file's own. `announce` is called
    with an AuditForecast as the work starts.

    >>> nqueens.count(14, checkpoint="q14.ckpt")
    365596
    >>> report = audit("q14.ckpt", sample=3)
    >>> report.passed, len(report.checked)
    (True, 3)
    """
    paths = _arguments.existing_files(files)
    named = [] if tasks is None else _named_tasks(tasks)
    if named and (sample is not None or seed is not None):
        raise ValueError("tasks cannot go with sample or seed")
    if announce is not None and not callable(announce):
        raise _arguments.wrong_type("announce", "a function", announce)
    with Call("verifying", options) as call:
        if announce is not None:
            call.on_forecast = lambda forecast: announce(AuditForecast(**forecast))
        job = _native.audit_checkpoints(paths, _size(sample), _seed(seed), named)
        fields = call.run(job)
    fields["mismatches"] = tuple(Mismatch(**each) for each in fields["mismatches"])
    return AuditReport(**fields)


def _named_tasks(tasks: Iterable[SupportsIndex]) -> list[int]:
    if not isinstance(tasks, Iterable):
        raise _arguments.wrong_type("tasks", "a list of integers", tasks)
    named = [_arguments.integer("a task", task, 0, _arguments.MAX_UINT32) for task in tasks]
    if not named:
        raise ValueError("tasks is empty: name at least one, or leave it out for a sample")
    return named


def _size(sample: SupportsIndex | Literal["all"] | None) -> int:
    if sample is None:
        return 100
    if sample == "all":
        return _arguments.MAX_UINT64
    return _arguments.integer("sample, unless 'all',", sample, 1, _arguments.MAX_UINT64)


def _seed(seed: SupportsIndex | str | None) -> int | None:
    if not isinstance(seed, str):
        return None if seed is None else _arguments.seed_or_fresh(seed)
    if not re.fullmatch("[0-9a-fA-F]{64}", seed):
        raise ValueError("seed must be an integer or the 64 hexadecimal digits of a SHA-256")
    return int(seed[:16], 16)  # as the program takes it
