"""Waits for the library, and meanwhile handles signals, progress and notices.

binding/job.hpp explains why the library runs on a thread of its own.
"""

from __future__ import annotations

import inspect
import math
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any, Literal, Protocol, SupportsIndex, TypedDict, TypeVar

from . import _arguments, _native
from ._errors import Cancelled, Notice
from ._progress import Bar
from ._results import Progress

if sys.version_info >= (3, 11):
    from typing import Self, Unpack
else:
    from typing_extensions import Self, Unpack

__all__ = ["Call", "Event", "Options", "Unpack", "run_job"]

_WAIT_SECONDS = 0.1  # between two looks at signals, the stop event and the timeout

_Result = TypeVar("_Result")


class Event(Protocol):
    """The Event of threading, multiprocessing or asyncio."""

    def is_set(self) -> bool: ...


class Options(TypedDict, total=False):
    """The keyword arguments that every long call takes, as in count(16, threads=2, memory="1G").

    threads   At most this many. By default, every core that the process may use.
    engine    "auto", "dfs" or "join". All give the same answers.
    memory    A cap on the engine's working memory, in bytes or as text such as "1.5G".
    simd      "scalar" or a vector target, such as "avx2". By default, the best.
    progress  True shows a bar, through tqdm. A function is called with a Progress, on the caller's
              thread, about ten times a second. What it raises ends the call.
    timeout   Seconds, or text such as "10m", after which the call raises TimeoutError.
    stop      A threading.Event. Once it is set, the call raises Cancelled.

    However a call is stopped, it first saves its checkpoint, if it has one.
    """

    threads: SupportsIndex | None
    engine: Literal["auto", "dfs", "join"]
    memory: SupportsIndex | str | None
    simd: str | None
    progress: bool | Callable[[Progress], object] | None
    timeout: float | str | None
    stop: Event | None


class Call:
    """One call of a public function, which may run several jobs. Leaving it closes its bar."""

    # The defaults are set once, here. Setting them for each call would add a tenth to count(8).
    _options = _native.Options(0, b"auto", 0, b"", b"")
    _timeout = math.inf
    _stop: Event | None = None
    _bar: Bar | None = None
    _callback: Callable[[Progress], object] | None = None
    on_forecast: Callable[[dict[str, Any]], object] | None = None

    def __init__(
        self, stage: str, options: Options, checkpoint: _arguments.Path | None = None
    ) -> None:
        self._latest: dict[str, Any] = {"stage": stage, "fraction": 0.0, "seconds_left": None}
        self._start = time.monotonic()
        if options or checkpoint is not None:
            self._read(options, checkpoint)

    def _read(self, options: Options, checkpoint: _arguments.Path | None) -> None:
        for name in options:
            if name not in Options.__annotations__:
                known = ", ".join(Options.__annotations__)
                raise TypeError(f"unexpected keyword argument {name!r}: the options are {known}")
        threads, memory, simd = options.get("threads"), options.get("memory"), options.get("simd")
        self._options = _native.Options(
            _arguments.integer(
                "threads", 0 if threads is None else threads, 0, _native.max_threads
            ),
            _arguments.utf8("engine", options.get("engine", "auto")),
            0 if memory is None else _arguments.size("memory", memory),
            _arguments.optional_path("checkpoint", checkpoint),
            b"" if simd is None else _arguments.utf8("simd", simd),
        )
        timeout, progress = options.get("timeout"), options.get("progress")
        self._timeout = math.inf if timeout is None else _arguments.duration("timeout", timeout)
        self._stop = options.get("stop")
        if self._stop is not None and not hasattr(self._stop, "is_set"):
            raise _arguments.wrong_type("stop", "a threading.Event", self._stop)
        if progress is True:
            self._callback = self._bar = Bar()
        elif callable(progress):
            self._callback = progress
        elif progress is not None and progress is not False:
            raise _arguments.wrong_type("progress", "True, False or a function", progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def run(self, job: _native.Job[_Result], *, is_brief: bool = False) -> _Result:
        """The job's result. Whatever is raised meanwhile, the job has ended when this does.

        A brief job runs on this thread, and cannot be stopped once it has begun.
        """
        self.raise_if_over()
        try:
            job.start(self._options, self._callback is not None, is_brief)
            while not is_brief and not job.wait(min(_WAIT_SECONDS, self._seconds_to_go())):
                self.raise_if_over()
                if not self._deliver(job):
                    self.report()  # a sign of life, and a chance for the callback to raise
            self._deliver(job)
        except BaseException:
            job.stop()
            for kind, value in job.take_events():
                if kind == "notice":
                    warn(value)
            job.result()  # raises if, say, the checkpoint could not be saved
            raise
        return job.result()

    def raise_if_over(self) -> None:
        if self._stop is not None and self._stop.is_set():
            raise Cancelled("the stop event was set before the answer was complete")
        if self._timeout < math.inf and self._seconds_to_go() == 0:
            raise TimeoutError(f"no answer within {self._timeout:g} s")

    def _seconds_to_go(self) -> float:
        return max(0, self._start + self._timeout - time.monotonic())

    def report(self, **changes: object) -> None:
        if self._callback is not None:
            self._latest.update(changes)
            self._callback(Progress(seconds=time.monotonic() - self._start, **self._latest))

    def _deliver(self, job: _native.Job[Any]) -> bool:
        """Passes on the job's progress and notices. Returns whether there were any."""
        events = job.take_events()
        for kind, value in events:
            if kind == "progress":
                self.report(**value)
            elif kind == "notice":
                warn(value)
            elif self.on_forecast is not None:
                self.on_forecast(value)
        return bool(events)


def run_job(stage: str, job: _native.Job[_Result], options: Options) -> _Result:
    """A call that consists of one job."""
    with Call(stage, options) as call:
        return call.run(job)


def warn(text: str) -> None:
    """Warns in the name of the nearest caller outside this package."""
    package = __name__.rpartition(".")[0]
    level, frame = 1, inspect.currentframe()
    while frame and str(frame.f_globals.get("__name__")).startswith(f"{package}."):
        level, frame = level + 1, frame.f_back
    warnings.warn(text, Notice, stacklevel=level)
