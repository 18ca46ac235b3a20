"""Waiting for the library, while seeing to signals, progress and notices. See binding/job.hpp."""

from __future__ import annotations

import inspect
import math
import time
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeVar

from . import _arguments, _native
from ._errors import Notice
from ._progress import Bar
from ._results import Progress

if TYPE_CHECKING:
    from typing_extensions import Self

Engine = Literal["auto", "dfs", "join"]
ProgressOption = bool | Callable[[Progress], object] | None

_ENGINES = ("auto", "dfs", "join")  # in the order of nqueens::Engine
_MAX_THREADS = 4096
_SPELL_SECONDS = 0.1

_Result = TypeVar("_Result")


class Call:
    """The shared options of one call, which may run several jobs. Leaving it closes its bar."""

    def __init__(
        self,
        stage: str,
        *,
        threads: SupportsIndex | None = None,
        engine: Engine = "auto",
        memory: SupportsIndex | None = None,
        simd: str | None = None,
        progress: ProgressOption = False,
        timeout: float | None = None,
    ) -> None:
        self._resources = (
            0 if threads is None else _arguments.integer("threads", threads, 0, _MAX_THREADS),
            _arguments.choice("engine", engine, _ENGINES),
            0 if memory is None else _arguments.integer("memory", memory, 0, _arguments.MAX_UINT64),
            "" if simd is None else _arguments.utf8("simd", simd).decode(),
        )
        self._timeout = math.inf if timeout is None else _arguments.duration("timeout", timeout)
        self._bar = Bar() if progress is True else None
        self._callback: Callable[[Progress], object] | None = self._bar
        if callable(progress):
            self._callback = progress
        elif progress is not None and not isinstance(progress, bool):
            raise _arguments.wrong_type("progress", "True, False or a function", progress)
        self._latest: dict[str, Any] = {"stage": stage, "fraction": 0.0, "seconds_left": None}
        self._start = time.monotonic()
        self.on_forecast: Callable[[dict[str, Any]], object] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def settings(self, *, is_brief: bool = False) -> _native.Settings:
        """A brief job runs at once, on this thread, and cannot be stopped."""
        return _native.Settings(*self._resources, self._callback is not None, is_brief)

    def finish(self, job: _native.Job[_Result]) -> _Result:
        """The job's result. Whatever is raised meanwhile, the job has ended when this does."""
        try:
            while not job.wait(min(_SPELL_SECONDS, self.seconds_to_go())):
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

    def seconds_to_go(self) -> float:
        left = self._timeout - (time.monotonic() - self._start)
        if left <= 0:
            raise TimeoutError(f"no answer within {self._timeout:g} s")
        return left

    def report(self, **changes: object) -> None:
        if self._callback is not None:
            self._latest.update(changes)
            self._callback(Progress(seconds=time.monotonic() - self._start, **self._latest))

    def _deliver(self, job: _native.Job[Any]) -> bool:
        """False if the job had nothing to say."""
        events = job.take_events()
        for kind, value in events:
            if kind == "progress":
                self.report(**value)
            elif kind == "notice":
                warn(value)
            elif self.on_forecast is not None:
                self.on_forecast(value)
        return bool(events)


def warn(text: str) -> None:
    """Warns in the name of the nearest caller outside this package."""
    package = __name__.rpartition(".")[0]
    level, frame = 1, inspect.currentframe()
    while frame and str(frame.f_globals.get("__name__")).startswith(f"{package}."):
        level, frame = level + 1, frame.f_back
    warnings.warn(text, Notice, stacklevel=level)
