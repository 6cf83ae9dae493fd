"""The class World, which joins the parts in the other modules."""
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Optional

from . import _arguments as arguments
from . import plotting, tables
from ._native import create, ffi, lib
from .commands import Commands
from .queries import Queries
from .scenes import Predictor, Scene, build_def, build_world, machine_def, read_scene
from .state import State

if TYPE_CHECKING:
    import matplotlib.axes
    import pandas

_SECONDS_BETWEEN_SIGNALS = 0.05


def _bytes_of(snapshot: Any) -> bytes:
    if not isinstance(snapshot, (bytes, bytearray, memoryview)):
        raise arguments.wrong_type("snapshot", snapshot, "bytes")
    return bytes(snapshot)


class World(Commands, Queries, State):
    """A crowd that advances one fixed tick at a time, to the same bits on every machine.

    Make one with `from_scene`, `from_snapshot` or `load`. It can be pickled and copied. Threads
    may share one, and then take turns.
    """

    __iter__ = None  # indexing is by path, so Python must not try to count through it

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        raise TypeError("make a world with World.from_scene, World.from_snapshot or World.load")

    @classmethod
    def _around(cls, pointer: Any) -> "World":
        world = cls.__new__(cls)
        world._own(pointer)
        return world

    @classmethod
    def from_scene(cls, scene: Scene, *, seed: Optional[int] = None, agents: Optional[int] = None,
                   settings: Optional[Mapping[str, Any]] = None,
                   predictor: Optional[Predictor] = None,
                   threads: Optional[int] = None) -> "World":
        """Builds a bundled scene, a scene's file, or a dict with a scene's keys.

        The keywords are the simulator's flags. `settings` changes any keys by path, as in
        {"groups.birds.speed": 50}. `predictor` is "svm", "nn", "exact", a file or a Model.
        """
        read = read_scene(scene, seed, agents, {} if settings is None else settings)
        return cls._around(build_world(read, predictor, threads))

    @classmethod
    def from_snapshot(cls, snapshot: bytes, threads: Optional[int] = None) -> "World":
        """Makes a world from what `snapshot` returned."""
        data = _bytes_of(snapshot)
        return cls._around(create("world", lib.mf_world_load, machine_def(threads), data,
                                  len(data)))

    @classmethod
    def load(cls, path: arguments.Path, threads: Optional[int] = None) -> "World":
        """Makes a world from a snapshot's file, such as `save` or the simulator writes."""
        return cls._around(create("world", lib.mf_world_load_file, machine_def(threads),
                                  arguments.path("path", path)))

    def snapshot(self) -> bytes:
        """Returns all that the run depends on."""
        with self._lock:
            data = ffi.new("char[]", self._ask(lib.mf_world_snapshot_size))
            self._do(lib.mf_world_save, data, len(data), ffi.NULL)
        return bytes(ffi.buffer(data))

    def restore(self, snapshot: bytes) -> None:
        """Goes to the state of a snapshot, of this world or any other."""
        data = _bytes_of(snapshot)
        self._do(lib.mf_world_restore, data, len(data))

    def save(self, path: arguments.Path) -> None:
        """Writes a snapshot's file. A failure leaves an older file as it was."""
        self._do(lib.mf_world_save_file, arguments.path("path", path))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_snapshot, (self.snapshot(),)

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def __bool__(self) -> bool:
        return True  # also with no agents

    def __repr__(self) -> str:
        with self._lock:
            state = "closed" if self.closed else f"{len(self)} agents at tick {self.tick}"
        return f"<moodflock.World: {state}>"

    def step(self, ticks: int = 1) -> None:
        """Advances the world. Other threads run meanwhile, and Ctrl C stops it between ticks."""
        left = ffi.new("uint64_t *", arguments.whole("ticks", ticks, 2**63 - 1))
        self._do(lib.glue_step, left, _SECONDS_BETWEEN_SIGNALS)
        while left[0]:
            time.sleep(1e-4)  # locks are not fair, so a thread that waits would never get its turn
            self._do(lib.glue_step, left, _SECONDS_BETWEEN_SIGNALS)

    @property
    def tick(self) -> int:
        """How many steps have been taken."""
        return int(self._ask(lib.mf_world_tick))

    @property
    def hash(self) -> int:
        """A digest of the state. The simulator prints it as f"{world.hash:016x}"."""
        return int(self._ask(lib.mf_world_hash))

    def set_predictor(self, predictor: Predictor) -> None:
        """Gives every group a model: "svm", "nn", "exact", a file or a Model."""
        if predictor is None:
            raise arguments.wrong_type("predictor", predictor, "a name, a path or a Model")
        with build_def(predictor) as build:
            self._do(lib.mf_world_load_model, build.predictor, build)

    def run(self, ticks: int, table: str = "trajectory", every: int = 1) -> "pandas.DataFrame":
        """Steps, and returns the "trajectory", the "metrics" or the "events" as a pandas table.

        The columns are those of the simulator's files. The first two tables start with the present
        tick, and have every `every`th after it. `run(0)` is the present state.
        """
        return tables.run(self, self.step, arguments.whole("ticks", ticks, 2**63 - 1), table,
                          arguments.whole("every", every, 2**63 - 1, 1))

    def plot(self, axes: Optional["matplotlib.axes.Axes"] = None) -> "matplotlib.axes.Axes":
        """Draws the present frame with Matplotlib, and returns the axes."""
        with self._lock:
            return plotting.plot(self, axes)
