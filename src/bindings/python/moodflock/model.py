"""Trains models from tables, with LIBSVM or FANN."""
import os
import pathlib
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Optional, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from ._locks import new_lock
from ._native import check, create, ffi, issue_warnings, lib, new_def, text_of
from .errors import InvalidError

if TYPE_CHECKING:
    import pandas

Names = Union[str, Sequence[str], None]


class Model:
    """A model that picks an emotion from inputs. Get one from `train` or `Model.load`."""

    def __init__(self, contents: bytes, accuracy: Optional[float] = None) -> None:
        """Reads the contents of a model's file."""
        if not isinstance(contents, bytes):
            raise arguments.wrong_type("contents", contents, "bytes")
        self._pointer = create("model", lib.mf_model_parse, contents, len(contents), b"the model")
        self._contents = contents
        self._lock = new_lock()
        self.accuracy = accuracy
        """The share of held-out rows that `train` got right, or None for a loaded model."""

    @classmethod
    def _of(cls, pointer: Any, accuracy: Optional[float] = None) -> "Model":
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "model")
            check(lib.mf_model_write, pointer, os.fsencode(path))
            model = cls(path.read_bytes(), accuracy)
        model._pointer = pointer  # FANN lays out a network that it has read a little differently
        return model

    @classmethod
    def load(cls, path: arguments.Path) -> "Model":
        """Reads a file, or the bundled model "svm" or "nn"."""
        return cls._of(create("model", lib.mf_model_read, arguments.path("path", path)))

    def save(self, path: arguments.Path) -> None:
        """Writes the file that a scene's `predictor` can name."""
        with self._lock:
            check(lib.mf_model_write, self._pointer, arguments.path("path", path))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._contents, self.accuracy)

    def __repr__(self) -> str:
        return f"<moodflock.Model: {', '.join(self.inputs)} -> {', '.join(self.classes)}>"

    @property
    def inputs(self) -> list[str]:
        """The names of what it is shown."""
        pointer = self._pointer
        signature = lib.mf_model_signature(pointer)
        return [text_of(name) for name in signature.inputs[0:signature.input_count]]

    @property
    def classes(self) -> list[str]:
        """The names of what it may answer."""
        pointer = self._pointer
        signature = lib.mf_model_signature(pointer)
        return [text_of(name) for name in signature.classes[0:signature.class_count]]

    def predict(self, rows: Union[ArrayLike, "pandas.DataFrame"]) -> NDArray[np.str_]:
        """Returns a class for each row of inputs. A table's columns are found by name."""
        inputs, classes = self.inputs, self.classes
        if hasattr(rows, "columns"):
            rows = _columns_named(rows, inputs)
        values = np.asarray(rows, np.float64)
        if values.ndim < 2:
            values = values.reshape((-1, 1) if len(inputs) == 1 else (1, -1))
        if values.shape[1:] != (len(inputs),) or not np.isfinite(values).all():
            raise InvalidError(f"each row must have a number for each of {', '.join(inputs)}")
        with self._lock:
            labels = [lib.mf_model_predict(self._pointer, row) for row in values.tolist()]
        return np.array([classes[label - 1] for label in labels], np.str_)


def _columns_named(table: Any, names: list[str]) -> Any:
    """As in the library, names match in any case, and a space matches an underscore."""
    def folded(name: object) -> str:
        return str(name).strip().lower().replace(" ", "_")

    columns = {folded(column): column for column in table.columns}
    for name in names:
        if folded(name) not in columns:
            raise InvalidError(f"the table has no column {name!r}")
    return table[[columns[folded(name)] for name in names]]


def _name_list(name: str, names: Names) -> Any:
    if names is None:
        return ffi.NULL
    given: Any = names
    listed = given if arguments.is_sequence(given) else [given]
    return b",".join(arguments.text(name, item) for item in listed)


def _read_dataset(table: Any, inputs: Names, classes: Names) -> Any:
    signature = ffi.new("mf_signature *")
    check(lib.mf_signature_parse, _name_list("inputs", inputs), _name_list("classes", classes),
          signature)
    if isinstance(table, (str, os.PathLike)):
        return create("dataset", lib.mf_dataset_read_as, arguments.path("table", table), signature,
                      lib.MF_LABELS_REQUIRED)
    if not hasattr(table, "to_csv"):
        raise arguments.wrong_type("table", table, "a pandas table or a path")
    text = table.to_csv(index=False).encode()
    return create("dataset", lib.mf_dataset_parse_as, text, len(text), b"the table", signature,
                  lib.MF_LABELS_REQUIRED)


def _choice(key: str, value: Any, ctype: Any) -> int:
    """Finds an enumerator by its last word: "linear" is MF_KERNEL_LINEAR."""
    values = {name.rpartition("_")[2].lower(): code for name, code in ctype.relements.items()}
    if arguments.text(key, value).decode() not in values:
        raise InvalidError(f"{key} is {value!r}; it must be one of {', '.join(sorted(values))}")
    return int(values[value])


def _fit_def(settings: dict[str, Any]) -> Any:
    fit = new_def("fit")
    types = {name: field.type for name, field in ffi.typeof("mf_fit_def").fields
             if field.type.kind in ("enum", "primitive") and name not in ("struct_size", "scales")}
    for key, value in settings.items():
        if key not in types:
            raise arguments.unknown_keyword(key, types)
        if types[key].kind == "enum":
            setattr(fit, key, _choice(key, value, types[key]))
        elif types[key].cname == "double":
            setattr(fit, key, arguments.number(key, value))
        else:
            setattr(fit, key, arguments.whole(key, value, 2**(8 * ffi.sizeof(types[key]) - 1) - 1))
    return fit


def _interruptibly(work: Callable[[], Model]) -> Model:
    """LIBSVM cannot be stopped, so after Ctrl C the work ends in the background."""
    result: Future[Model] = Future()

    def finish() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=finish, daemon=True).start()
    return result.result()


def train(table: Union["pandas.DataFrame", arguments.Path], kind: str = "svm", *,
          inputs: Names = None, classes: Names = None, **settings: Any) -> Model:
    """Trains an "svm" or an "nn" on a table with a column "label", as `moodflock-train fit` does.

    `inputs` and `classes` are lists of names, or "all" to take the table's. By default they are
    the four scores and the built-in emotions. It searches for the best settings unless you give
    some, by the names of mf_fit_def in model.h: seed, cost, gamma, hidden, epochs and so on.
    """
    dataset = _read_dataset(table, inputs, classes)
    fit, collected = _fit_def({"kind": kind, **settings}), ffi.new("glue_warnings *")

    def work() -> Model:
        collect, accuracy = ffi.addressof(lib, "glue_collect_warning"), ffi.new("mf_accuracy *")
        check(lib.mf_dataset_review, dataset, collect, collected)
        check(lib.mf_choose_settings, dataset, fit)
        try:
            check(lib.mf_cross_validate, dataset, fit, accuracy, ffi.sizeof("mf_accuracy"))
            share = accuracy.overall
        except InvalidError:  # there are too few rows to hold some out
            share = None
        fit.warn, fit.context = collect, collected
        return Model._of(create("model", lib.mf_model_fit, dataset, fit), share)

    model = _interruptibly(work)
    issue_warnings(collected, 2)
    return model
