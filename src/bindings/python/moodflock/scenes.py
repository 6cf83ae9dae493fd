"""Reads scenes, and builds their worlds."""
import contextlib
import os
import tempfile
from collections.abc import Iterator, Mapping
from typing import Any, Optional, Union

from . import _arguments as arguments
from ._locks import new_lock
from ._native import check, create, ffi, issue_warnings, lib, new_def, text_of
from .model import Model
from .settings import to_json

Scene = Union[arguments.Path, Mapping[str, Any]]
Predictor = Union[arguments.Path, Model]

_loading = new_lock()  # stands for the lock of the library's cache of models


def scenes() -> dict[str, str]:
    """Returns the description of each bundled scene, by its name."""
    found: dict[str, str] = {}

    def visit(name: Any, scene: Any, _context: Any) -> None:
        found[text_of(name)] = text_of(lib.mf_scene_description(scene))

    check(lib.mf_scene_list, ffi.callback("mf_scene_visitor", visit), ffi.NULL)
    return found


def machine_def(threads: Optional[int]) -> Any:
    """Returns an mf_world_def that only says how a world is computed."""
    machine = new_def("world")
    if threads is not None:
        machine.threads = arguments.whole("threads", threads, lib.MF_MAX_THREADS, 1)
    return machine


def read_scene(scene: Scene, seed: Optional[int], agents: Optional[int],
               settings: Mapping[str, Any]) -> Any:
    if isinstance(scene, Mapping):
        text = to_json(dict(scene))
        read = create("scene", lib.mf_scene_parse, text, len(text), b"scene")
    elif isinstance(scene, (str, os.PathLike)):
        read = create("scene", lib.mf_scene_read, arguments.path("scene", scene))
    else:
        raise arguments.wrong_type("scene", scene, "a name, a path or a dict")
    if not isinstance(settings, Mapping):
        raise arguments.wrong_type("settings", settings, "a dict")
    for path, value in settings.items():
        check(lib.mf_scene_set, read, arguments.text("a setting's path", path), to_json(value))
    if seed is not None:
        check(lib.mf_scene_set, read, b"seed", b"%d" % arguments.whole("seed", seed, 2**63 - 1))
    if agents is not None:
        check(lib.mf_scene_set_agents, read, arguments.whole("agents", agents))
    return read


@contextlib.contextmanager
def build_def(predictor: Optional[Predictor]) -> Iterator[Any]:
    """Gives an mf_scene_build_def. The library loads models by name, so a Model gets a file."""
    build = ffi.new("mf_scene_build_def *")
    lib.glue_build_def_init(build)
    with _loading, contextlib.ExitStack() as stack:
        if isinstance(predictor, Model):
            path = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "model")
            predictor.save(path)
            predictor = path
        if predictor is not None:
            name = build.predictor = ffi.new("char[]", arguments.path("predictor", predictor))
            stack.callback(ffi.release, name)
        yield build


def build_world(scene: Any, predictor: Optional[Predictor], threads: Optional[int]) -> Any:
    machine, collected = machine_def(threads), ffi.new("glue_warnings *")
    with build_def(predictor) as build:
        build.world, build.context = machine, collected
        build.warn = ffi.addressof(lib, "glue_collect_warning")
        world = create("world", lib.mf_scene_build, scene, build)
    issue_warnings(collected, 3)
    return world
