"""Reads a world's agents as NumPy arrays, and its events. Every array is a copy."""
import functools
from typing import Any, NamedTuple, Optional

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from ._handle import Handle
from ._native import ffi, lib, text_of
from .errors import InvalidError, LimitError, OutOfMemoryError

_POINT = np.dtype((np.float32, 2))


class Event(NamedTuple):
    """Something that happened to an agent. events.h says what `other` is for each type."""

    tick: int
    type: str
    agent: int
    group: str
    other: Optional[int]
    position: tuple[float, float]
    emotion: str
    cause: str


@functools.lru_cache(maxsize=None)
def dtype_of(ctype: Any) -> "np.dtype[Any]":
    """Returns the NumPy type with a C type's layout. An array NAME stands for all_NAME."""
    if ctype.kind == "array":
        return np.dtype((dtype_of(ctype.item), (ctype.length,)))
    if ctype.kind == "struct":
        members = dict(ctype.fields)
        fields = {name: members.get(f"all_{name}", member) for name, member in members.items()
                  if not name.startswith("all_")}
        return np.dtype({"names": list(fields),
                         "formats": [dtype_of(field.type) for field in fields.values()],
                         "offsets": [field.offset for field in fields.values()],
                         "itemsize": ffi.sizeof(ctype)})
    letter = "f" if ctype.cname in ("float", "double") else "u" if ctype.cname[0] == "u" else "i"
    return np.dtype(f"{letter}{ffi.sizeof(ctype)}")


def new_rows(kind: str, count: int) -> tuple[NDArray[Any], Any]:
    """Returns an array of C structs, and a pointer to it."""
    memory = np.zeros(max(count, 1) * ffi.sizeof(kind), np.uint8)
    return memory.view(dtype_of(ffi.typeof(kind)))[:count], ffi.from_buffer(f"{kind}[]", memory)


class State(Handle):
    """The arrays have a row for each agent, in the order of `ids`."""

    def __len__(self) -> int:
        """Returns the number of agents."""
        return int(self._ask(lib.mf_world_agent_count))

    def _read(self, function: Any, kind: str, per_agent: int, *stride: int) -> tuple[Any, int]:
        """Uses the same memory each time, because new memory would cost more than the reading."""
        capacity = len(self)
        rows = self._buffers.get(function, ())
        if len(rows) <= capacity * per_agent:
            rows = self._buffers[function] = ffi.new(f"{kind}[]", (capacity + 1) * per_agent)
        return rows, self._ask(function, rows, capacity, *stride)

    def _sorted(self, rows: Any, count: int, stride: int, dtype: Any,
                offset: int = 0) -> NDArray[Any]:
        ids, id_count = self._read(lib.mf_world_read_ids, "mf_agent_id", 1)
        result = np.empty(min(count, id_count), dtype)
        if not lib.glue_sort_by_id(ids, len(result), ffi.cast("char *", rows) + offset, stride,
                                   dtype.itemsize,
                                   ffi.from_buffer(result.reshape(-1).view(np.uint8))):
            raise OutOfMemoryError("out of memory")
        return result

    def _field(self, function: Any, kind: str, field: str) -> NDArray[Any]:
        row: Any = dtype_of(ffi.typeof(kind))
        with self._lock:
            rows, count = self._read(function, kind, 1, row.itemsize)
            return self._sorted(rows, count, row.itemsize, *(row.fields[field] if field else [row]))

    def _pose_field(self, field: str) -> NDArray[Any]:
        return self._field(lib.mf_world_read_poses, "mf_pose", field)

    def _state_field(self, field: str) -> NDArray[Any]:
        return self._field(lib.mf_world_read_agents, "mf_agent_state", field)

    @property
    def ids(self) -> NDArray[np.uint32]:
        """The agents' ids, in rising order. An id is never used twice."""
        return self._pose_field("id")

    @property
    def positions(self) -> NDArray[np.float32]:
        """x and y, of which y points down."""
        with self._lock:
            points, count = self._read(lib.mf_world_read_positions, "float", 2)
            return self._sorted(points, count, _POINT.itemsize, _POINT)

    @property
    def velocities(self) -> NDArray[np.float32]:
        """The velocities of the last step, in units a second."""
        return self._pose_field("velocity")

    @property
    def directions(self) -> NDArray[np.float32]:
        """The unit vectors that the agents face."""
        return self._pose_field("direction")

    @property
    def groups(self) -> NDArray[np.uint32]:
        """Each agent's index into `group_names`."""
        return self._pose_field("group")

    @property
    def emotions(self) -> NDArray[np.int32]:
        """Each agent's index into `emotion_names`, which is 0 if it is calm."""
        return self._pose_field("emotion")

    @property
    def scores(self) -> NDArray[np.float32]:
        """The scores from 0 to 100, with a column for each of `score_names`."""
        with self._lock:
            return self._state_field("scores")[:, :len(self.score_names)].copy()

    @property
    def states(self) -> NDArray[np.void]:
        """A structured array with every member of mf_agent_state, which agent.h describes."""
        return self._state_field("")

    def agent(self, agent: int) -> np.void:
        """Returns one agent's row of `states`."""
        rows, pointer = new_rows("mf_agent_state", 1)
        self._do(lib.mf_agent_get, arguments.whole("an agent's id", agent), pointer, rows.itemsize)
        row: np.void = rows[0]
        return row

    def input(self, name: str) -> NDArray[np.float32]:
        """Returns an input of every agent, such as "health" or "hostiles_in_view"."""
        with self._lock:
            count = len(self)
            values = ffi.new("float[]", count + 1)
            self._do(lib.mf_world_read_input, arguments.text("name", name), values, count)
            return self._sorted(values, count, ffi.sizeof("float"), np.dtype(np.float32))

    def events(self) -> list[Event]:
        """Takes all events off the queue, the oldest first.

        A world that nobody asks keeps only 65,536 events that are older than 120 ticks. If it has
        dropped any, this raises LimitError once, and empties the queue.
        """
        taken: list[Event] = []
        batch = ffi.new("mf_event[]", 256)
        with self._lock:
            if dropped := self._ask(lib.mf_world_dropped_event_count):
                self._ask(lib.mf_world_clear_events)
                raise LimitError(f"{dropped} events were dropped; ask for them at least every "
                                 f"{lib.MF_EVENT_PATIENCE} ticks, or use run(ticks, 'events')")
            groups, emotions = self.group_names, self.emotion_names
            while count := self._ask(lib.mf_world_poll_events, batch, len(batch),
                                     ffi.sizeof("mf_event")):
                taken += (Event(e.tick, text_of(lib.mf_event_name(e.type)), e.agent,
                                groups[e.group], None if e.other == lib.MF_NO_AGENT else e.other,
                                (e.position[0], e.position[1]), emotions[e.emotion],
                                text_of(lib.mf_cause_name(e.cause))) for e in batch[0:count])
        return taken

    def _metrics(self) -> NDArray[np.void]:
        with self._lock:
            rows, pointer = new_rows("mf_metrics", self._ask(lib.mf_world_group_count))
            self._do(lib.mf_world_measure, pointer, len(rows), rows.itemsize)
        return rows

    def tally(self, kind: str, name: str) -> dict[str, float]:
        """Returns what the "source", "exit" or "line" of this name has counted: see place.h."""
        if kind not in ("source", "exit", "line"):
            raise InvalidError(f"kind is {kind!r}; it must be source, exit or line")
        with self._lock:
            tally = self._get(getattr(lib, f"mf_{kind}_get_tally"), "mf_tally",
                              self._find(kind, name))
        return {key: getattr(tally, key) for key, _ in ffi.typeof("mf_tally").fields}
