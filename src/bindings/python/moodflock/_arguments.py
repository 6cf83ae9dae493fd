"""Checks Python's values before they go to C, with messages that name the argument."""
import difflib
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

import numpy as np

from .errors import InvalidError

Path = Union[str, "os.PathLike[str]"]
Point = Iterable[float]


def wrong_type(name: str, value: object, wanted: str) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def unknown_keyword(key: str, known: Iterable[str]) -> TypeError:
    known = list(known)
    close = difflib.get_close_matches(key, known, 1)
    return TypeError(f"there is no keyword {key!r}; "
                     + (f"did you mean {close[0]!r}?" if close else "use " + ", ".join(known)))


def whole(name: str, value: Any, highest: int = 2**32 - 2, lowest: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise wrong_type(name, value, "an integer")
    if not lowest <= int(value) <= highest:
        raise InvalidError(f"{name} is {value}; it must be from {lowest} to {highest}")
    return int(value)


def number(name: str, value: Any) -> float:
    if not isinstance(value, (numbers.Real, np.bool_)):
        raise wrong_type(name, value, "a number")
    if math.isnan(value):
        raise InvalidError(f"{name} is not a number")
    return float(value)


def is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping))


def number_list(name: str, value: Any, count: int = 0) -> list[float]:
    """A count of 0 allows any number of them."""
    if not is_sequence(value):
        raise wrong_type(name, value, "a sequence of numbers")
    values = [number(f"each item of {name}", item) for item in value]
    if count and len(values) != count:
        raise InvalidError(f"{name} has {len(values)} numbers; it must have {count}")
    return values


def agent_list(agents: Any) -> list[int]:
    return [whole("an agent's id", id) for id in (agents if is_sequence(agents) else [agents])]


def _without_nul(name: str, encoded: bytes) -> bytes:
    if b"\0" in encoded:
        raise InvalidError(f"{name} has a NUL character")
    return encoded


def text(name: str, value: Any) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(name, value, "a str")
    return _without_nul(name, value.encode())


def path(name: str, value: Any) -> bytes:
    if not isinstance(value, (str, os.PathLike)):
        raise wrong_type(name, value, "a str or a path")
    return _without_nul(name, os.fsencode(value))
