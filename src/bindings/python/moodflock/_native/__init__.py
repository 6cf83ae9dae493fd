"""The C library through cffi, and the conventions that all its calls share."""
import importlib
import re
import warnings
from typing import Any

from .. import errors

_compiled = importlib.import_module(".compiled", __name__)
ffi: Any = _compiled.ffi
lib: Any = _compiled.lib

_EXCEPTIONS = {
    lib.MF_ERROR_INVALID: errors.InvalidError,
    lib.MF_ERROR_NOT_FOUND: errors.NotFoundError,
    lib.MF_ERROR_LIMIT: errors.LimitError,
    lib.MF_ERROR_MEMORY: errors.OutOfMemoryError,
    lib.MF_ERROR_UNSUPPORTED: errors.UnsupportedError,
    lib.MF_ERROR_IO: errors.FileError,
}


def text_of(pointer: Any) -> str:
    """Copies a C string. NULL gives the empty text."""
    return str(ffi.string(pointer).decode("utf-8", "replace")) if pointer else ""


def _reworded(message: Any) -> str:
    """The library names the trainer's flags, which are keywords here."""
    return re.sub(r"(?<= )--(inputs|classes)\b", r"\1=", text_of(message))


def check(function: Any, *arguments: Any) -> None:
    """Calls a function whose last parameter is an mf_error, and raises its failure."""
    error = ffi.new("mf_error *")
    status = function(*arguments, error)
    if status != lib.MF_OK:
        raise _EXCEPTIONS.get(status, errors.Error)(_reworded(error.message))


def create(kind: str, function: Any, *arguments: Any) -> Any:
    """Calls a function that makes an mf_KIND, which is destroyed once nothing refers to it."""
    made = ffi.new(f"mf_{kind} **")
    check(function, *arguments, made)
    return ffi.gc(made[0], getattr(lib, f"mf_{kind}_destroy"))


def new_def(kind: str) -> Any:
    """Returns an mf_KIND_def with its defaults."""
    definition = ffi.new(f"mf_{kind}_def *")
    getattr(lib, f"mf_{kind}_def_init")(definition, ffi.sizeof(definition[0]))
    return definition


def issue_warnings(collected: Any, stacklevel: int) -> None:
    """Turns a glue_warnings into Python's. The level counts from the caller."""
    for message in _reworded(collected.text).splitlines():
        warnings.warn(message, errors.MoodflockWarning, stacklevel + 1)
