"""The bar that progress=True shows."""

from typing import Any

from ._results import Progress


class Bar:
    """Appears at the first report, so a call that is refused shows none."""

    def __init__(self) -> None:
        self._tqdm: Any = None

    def __call__(self, progress: Progress) -> None:
        if self._tqdm is None:
            from tqdm.auto import tqdm  # takes longer to import than the whole package

            layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}{postfix}"
            self._tqdm = tqdm(desc=progress.stage, total=1, bar_format=layout)
        bar = self._tqdm
        if bar.disable:  # by the user's TQDM_DISABLE
            return
        # tqdm's own guess would take the part that a checkpoint already held for this call's pace.
        left = progress.seconds_left or 0
        bar.set_postfix_str(f"{bar.format_interval(left)} left" if left >= 1 else "", refresh=False)
        bar.set_description_str(progress.stage, refresh=False)
        bar.n = progress.fraction
        bar.refresh()

    def close(self) -> None:
        if self._tqdm is not None:
            self._tqdm.close()
