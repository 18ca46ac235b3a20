"""The records that calls return. The binding fills them by the names of their fields."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Progress:
    """How far a call has come, as a `fraction` from 0 to 1.

    The `stage` says what it is doing, such as "counting" or "verifying". A list that must first be
    counted, as for `skip`, starts again from 0 once that is done.
    `seconds` have passed since the call began. `seconds_left` is None until it can be estimated.
    """

    stage: str
    fraction: float
    seconds: float
    seconds_left: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """What a count or a merge came to.

    `total` is the answer, or None for a shard and for files that lack tasks, which `missing` then
    names. `partial_sum` covers only the finished tasks. `tasks_confirmed` were recorded by two
    separate runs. `seconds` includes earlier runs on the checkpoint. If there is a `symmetry`,
    such as "half-turn", only the solutions that it leaves unchanged were counted.
    """

    total: int | None
    partial_sum: int
    n: int
    symmetry: str | None
    tasks: int
    tasks_done: int
    tasks_confirmed: int
    missing: str
    seconds: float
    engine: str
    threads: int
    simd: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Estimate:
    """The wall time that a count has left, with its 95% interval, and its memory in bytes."""

    seconds: float
    seconds_low: float
    seconds_high: float
    memory: int
    samples: int
    tasks: int
    tasks_done: int
    engine: str
    threads: int
    simd: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    """One start of a count on one machine, as the file describes it.

    Files of format version 1 do not describe their runs, so there all the strings are empty.
    """

    id: str
    label: str
    release: str
    cpu: str
    simd: str
    date: str
    shard: str
    tasks: int
    cpu_seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    """How far the count in some files has come. `fraction` is of the work, not of the tasks."""

    n: int
    puzzle: bool
    symmetry: str | None
    engine: str
    plan: int
    tasks: int
    tasks_done: int
    tasks_confirmed: int
    fraction: float
    cpu_seconds: float
    cpu_seconds_left: float | None
    missing: str
    runs: tuple[Run, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class AuditForecast:
    """What an audit is about to recompute, with which code, and the wall time to expect."""

    records: int
    recorded_cpu_seconds: float
    seconds_low: float
    seconds_high: float
    threads: int
    code: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Mismatch:
    """A record whose value an audit did not get again."""

    task: int
    recorded: int
    computed: int
    file: str
    line: int
    run: str
    label: str


@dataclass(frozen=True, slots=True, kw_only=True)
class AuditReport:
    """The tasks that were `checked`, and those that were wrong. It is true only if it `passed`."""

    n: int
    puzzle: bool
    tasks: int
    tasks_done: int
    missing: str
    checked: tuple[int, ...]
    mismatches: tuple[Mismatch, ...]
    seed: int | None
    simd: str

    @property
    def passed(self) -> bool:
        """No record was wrong. Files that have none of their tasks do not pass."""
        return not self.mismatches and (self.tasks_done > 0 or self.tasks == 0)

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True, slots=True, kw_only=True)
class Approximation:
    """An estimate of the number of solutions and its 95% interval.

    They are logarithms, because Q(1000) is too large for a float. The same `seconds` with this
    `seed` and these `replicas` gives the same result again.

    >>> print(Approximation(log10=20.5, log10_low=20.49, log10_high=20.51, replicas=16, seed=1))
    about 3.162e+20 (95% interval: 3.090e+20 to 3.236e+20)
    """

    log10: float
    log10_low: float
    log10_high: float
    replicas: int
    seed: int

    def __str__(self) -> str:
        value, low, high = map(_power_of_ten, (self.log10, self.log10_low, self.log10_high))
        return f"about {value} (95% interval: {low} to {high})"


def _power_of_ten(log10: float) -> str:
    if not math.isfinite(log10):
        return "0" if log10 < 0 else "inf"
    whole = math.floor(log10)
    digits, carry = f"{10 ** (log10 - whole):.3e}".split("e")  # 9.9996 rounds to 1.000e+01
    return f"{digits}e{whole + int(carry):+03}"
