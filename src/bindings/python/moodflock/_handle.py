"""The ownership of a C world, and the names of its parts."""
from typing import Any

from . import _arguments as arguments
from ._locks import new_lock
from ._native import check, ffi, lib, text_of
from .errors import ClosedError


class Handle:
    """Holds a world for one thread at a time.

    Each call holds a reference to the C world, so closing can never free one that is in use.
    """

    _pointer: Any = None
    _lock = new_lock()

    def _own(self, pointer: Any) -> None:
        self._lock = new_lock()
        self._buffers: dict[Any, Any] = {}
        self._pointer = pointer

    def close(self) -> None:
        """Frees the world now. Arrays that were read from it stay valid."""
        with self._lock:
            self._pointer = None
            self._buffers = {}

    @property
    def closed(self) -> bool:
        """Whether the world has been closed."""
        return self._pointer is None

    @property
    def _world(self) -> Any:
        pointer = self._pointer
        if pointer is None:
            raise ClosedError("the world is closed")
        return pointer

    def _ask(self, function: Any, *values: Any) -> Any:
        with self._lock:
            return function(self._world, *values)

    def _do(self, function: Any, *values: Any) -> None:
        with self._lock:
            check(function, self._world, *values)

    def _get(self, function: Any, kind: str, *values: Any) -> Any:
        """Calls a function that fills a struct, and takes its size."""
        result = ffi.new(f"{kind} *")
        self._do(function, *values, result, ffi.sizeof(kind))
        return result

    def _find(self, kind: str, name: Any) -> int:
        """Returns the number of the group, squad, emotion or other part with this name."""
        found = ffi.new("mf_emotion *" if kind == "emotion" else "uint32_t *")
        self._do(getattr(lib, f"mf_{kind}_find"), arguments.text(kind, name), found)
        return int(found[0])

    def _names(self, function: Any, count: int) -> list[str]:
        with self._lock:
            return [text_of(self._ask(function, index)) for index in range(count)]

    @property
    def group_names(self) -> list[str]:
        """The names of the groups, which `groups` holds indexes into."""
        with self._lock:
            return [text_of(self._get(lib.mf_group_get, "mf_group_def", group).name)
                    for group in range(self._ask(lib.mf_world_group_count))]

    @property
    def emotion_names(self) -> list[str]:
        """The names that `emotions` holds indexes into. "nature" means calm.

        No agent shows "undetermined", which is only a model's answer.
        """
        names = self._names(lib.mf_world_emotion_name, lib.MF_LAST_OWN_EMOTION + 1)
        return [name for name in names if name]

    @property
    def score_names(self) -> list[str]:
        """The emotion of each column of `scores`."""
        with self._lock:
            names = self.emotion_names
            return [names[lib.mf_emotion_of_score(score)]
                    for score in range(self._ask(lib.mf_world_score_count))]

    @property
    def input_names(self) -> list[str]:
        """The names of the inputs that the groups declare."""
        return [name for name in self._names(lib.mf_world_input_name, lib.MF_MAX_INPUTS) if name]
