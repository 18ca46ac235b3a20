"""Checks that turn what a caller passed into exactly what the binding takes."""

from __future__ import annotations

import math
import numbers
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from . import _native

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Paths = Path | Iterable[Path]
Shard = str | tuple[SupportsIndex | range, SupportsIndex]

MAX_UINT32 = 2**32 - 1
MAX_UINT64 = 2**64 - 1
MAX_COUNT = 2**128 - 1  # more than the solutions of any board that can be counted


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def integer(name: str, value: object, low: int, high: float, advice: str = "") -> int:
    """Takes NumPy's integers too, but not True or 8.0."""
    if type(value) is not int:
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise wrong_type(name, "an integer", value)
        value = operator.index(value)
    if low <= value <= high:
        return value
    limits = f"at least {low}" if high == math.inf else f"from {low} to {high}"
    shown = value if value.bit_length() <= 256 else f"a number of {value.bit_length()} bits"
    raise ValueError(f"{name} must be {limits}, not {shown}{advice if value > high else ''}")


def size(name: str, value: object) -> int:
    """Bytes, from a number or from text such as "1.5G"."""
    if isinstance(value, str):
        return _native.parse_size(value.encode(), name.encode())
    return integer(name, value, 0, MAX_UINT64)


def duration(name: str, value: object) -> float:
    """Seconds, from a number or from text such as "10m"."""
    if isinstance(value, str):
        return _native.parse_duration(value.encode(), name.encode())
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number of seconds", value)
    if value < 0 or not value <= 1e12:  # also refuses NaN
        raise ValueError(f"{name} must be from 0 to 1e12 seconds")
    return float(value)


def utf8(name: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value.encode()


def either(name: str, value: object, if_false: str, if_true: str) -> bool:
    """Which of two words the value is."""
    if value not in (if_false, if_true):
        raise ValueError(f"{name} must be {if_false!r} or {if_true!r}, not {value!r}")
    return value == if_true


def place_in_list(name: str, value: object) -> int:
    """An index, a skip or a limit. One that is too large for the library is past any list's end."""
    return min(integer(name, value, 0, math.inf), MAX_COUNT)


def is_sequence(items: object) -> bool:
    """Any iterable but a set, which has no order, and a dict, which would give only its keys."""
    if isinstance(items, (tuple, list, str)):  # the usual kinds, which are quick to tell
        return True
    return hasattr(items, "__iter__") and not isinstance(items, set | frozenset | Mapping)


def by_rows(items: Any) -> Iterable[Any]:
    """The rows of a table, or else the items. Iterating over a DataFrame would give its labels."""
    is_table = getattr(items, "ndim", 1) == 2 and hasattr(items, "__array__")
    rows: Iterable[Any] = items.__array__().tolist() if is_table else items
    return rows


def grid_line(row: Any) -> str:
    """A grid's row as text, from text, from characters, or from 0 for no queen and 1 for a queen."""
    if isinstance(row, str):
        return row
    if not is_sequence(row):
        raise wrong_type("each row", "text or a sequence of squares", row)
    return "".join(map(_grid_mark, row))


def _grid_mark(square: object) -> str:
    if isinstance(square, str) and len(square) <= 1:
        return square.strip() or "."
    if not hasattr(square, "__len__") and square in (0, 1):
        return "Q" if square else "."
    raise ValueError(f"a square of a grid holds 0, 1 or one character, not {square!r}")


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(4), "little")
    return integer("seed", seed, 0, MAX_UINT64)


def path(name: str, value: object) -> bytes:
    if not isinstance(value, str | bytes | os.PathLike):
        raise wrong_type(name, "a path", value)
    encoded = os.fsencode(value)
    if not encoded or b"\0" in encoded:
        raise ValueError(f"{name} must name a file, which {value!r} cannot")
    return encoded


def optional_path(name: str, value: Path | None) -> bytes:
    """The library takes an empty path to mean that there is none."""
    return b"" if value is None else path(name, value)


def existing_files(files: Paths) -> list[bytes]:
    if isinstance(files, str | bytes | os.PathLike):
        files = [files]
    if not isinstance(files, Iterable):
        raise wrong_type("files", "a path or several", files)
    paths = [path("each of the files", file) for file in files]
    if not paths:
        raise ValueError("files is empty: name at least one checkpoint")
    for file in paths:
        os.stat(os.fsdecode(file))  # for Python's own FileNotFoundError
    return paths


def shard_name(shard: Shard | None) -> bytes | None:
    """The shard as the program's --shard takes it. The library checks that its parts exist."""
    if shard is None:
        return None
    if isinstance(shard, str):
        return shard.encode()
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise wrong_type("shard", "like (3, 16), (range(3, 5), 16) or '3..4/16'", shard)
    taken, parts = shard[0], integer("a shard's number of parts", shard[1], 1, MAX_UINT32)
    if not isinstance(taken, range):
        return b"%d/%d" % (integer("a shard's part", taken, 0, parts - 1), parts)
    if taken.step != 1:
        raise ValueError(f"a shard must take consecutive parts, not {taken}")
    return b"%d..%d/%d" % (taken.start, taken.stop - 1, parts)
