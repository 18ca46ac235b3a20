"""The bar that progress=True shows."""

import functools
import os
import threading
from typing import Any

from ._results import Progress

_LAYOUT = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}{postfix}"


@functools.cache
def _bar_class(process: int) -> Any:
    """A subclass of tqdm that leaves the process as it was.

    tqdm's own lock fixes multiprocessing's start method, and its monitor is a thread that never
    ends. Each process has its own class, because a forked child may inherit the lock while held.
    """
    from tqdm.auto import tqdm  # takes longer to import than the whole package

    bar_class: Any = type("Bar", (tqdm,), {"monitor_interval": 0})
    bar_class.set_lock(threading.RLock())
    return bar_class


class Bar:
    """Appears at the first report, so a call that is refused shows none."""

    def __init__(self) -> None:
        self._tqdm: Any = None

    def __call__(self, progress: Progress) -> None:
        if self._tqdm is None:
            self._tqdm = _bar_class(os.getpid())(desc=progress.stage, total=1, bar_format=_LAYOUT)
        bar = self._tqdm
        if bar.disable:  # by the user's TQDM_DISABLE
            return
        # tqdm's own time left would be too short after resuming, when the bar starts part full.
        left = progress.seconds_left or 0
        bar.set_postfix_str(f"{bar.format_interval(left)} left" if left >= 1 else "", refresh=False)
        bar.set_description_str(progress.stage, refresh=False)
        bar.n = progress.fraction
        bar.refresh()

    def close(self) -> None:
        if self._tqdm is not None:
            self._tqdm.close()
