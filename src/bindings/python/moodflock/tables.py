"""Collects a run as a pandas table, with the columns of the simulator's CSV files."""
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ._native import lib, text_of
from .errors import InvalidError
from .state import State

if TYPE_CHECKING:
    import pandas

Columns = list[tuple[str, Any]]


def _named(codes: Any, name_of: Callable[[int], str]) -> Any:
    distinct, places = np.unique(codes, return_inverse=True)
    return np.array([name_of(int(code)) for code in distinct], object)[places]


def _distinct(own: Columns, fixed: Columns, suffix: str) -> Columns:
    taken = {name for name, _ in fixed}
    return [(name + suffix * (name.lower() in taken), values) for name, values in own]


def _trajectory(world: State) -> Columns:
    states = world.states
    scores = list(zip(world.score_names, states["scores"].T))
    fixed: Columns = [
        ("tick", np.full(len(states), world._ask(lib.mf_world_tick))),
        ("id", states["id"].astype(np.int64)),
        ("group", _named(states["group"], world.group_names.__getitem__)),
        *zip(("x", "y"), states["position"].T),
        *zip(("vx", "vy"), states["velocity"].T),
        ("emotion", _named(states["emotion"], world.emotion_names.__getitem__)),
        *scores[:lib.MF_SCORE_COUNT],
        ("neighbors", states["neighbors"].astype(np.int64)),
        ("role", _named(states["role"], lambda role: text_of(lib.mf_role_name(role)))),
        ("state", _named(states["state"], lambda state: text_of(lib.mf_state_name(state)))),
    ]
    inputs = [(name, world.input(name)) for name in world.input_names]
    return (fixed + _distinct(scores[lib.MF_SCORE_COUNT:], fixed, "_emotion")
            + _distinct(inputs, fixed, "_input"))


def _metrics(world: State) -> Columns:
    rows = world._metrics()
    measures = ("polarization", "mean_speed", "mean_neighbors", "nearest_distance")
    counts = [(name, rows["emotions"][:, emotion].astype(np.int64))
              for emotion, name in enumerate(world.emotion_names)]
    fixed: Columns = [
        ("tick", np.full(len(rows), world._ask(lib.mf_world_tick))),
        ("group", np.array(world.group_names, object)),
        ("agents", rows["agents"].astype(np.int64)),
        *((name, rows[name]) for name in measures),
        *((name, rows[name].astype(np.int64)) for name in ("clusters", "contacts")),
        *counts[:lib.MF_EMOTION_COUNT],
    ]
    return fixed + _distinct(counts[lib.MF_FIRST_OWN_EMOTION:], fixed, "_emotion")


def _events(world: State, step: Callable[[int], None], ticks: int) -> "pandas.DataFrame":
    import pandas

    if world._ask(lib.mf_world_dropped_event_count):  # what is waiting has a gap
        world._ask(lib.mf_world_clear_events)
    events = world.events()
    for done in range(0, ticks, lib.MF_EVENT_PATIENCE):  # no event is dropped in so few ticks
        step(min(lib.MF_EVENT_PATIENCE, ticks - done))
        events += world.events()
    rows = [(e.tick, e.type, e.agent, e.other, *e.position, e.emotion, e.cause) for e in events]
    names = ["tick", "event", "id", "other", "x", "y", "emotion", "cause"]
    return pandas.DataFrame(rows, columns=names).astype({"other": "Int64"})


def run(world: State, step: Callable[[int], None], ticks: int, table: str,
        every: int) -> "pandas.DataFrame":
    import pandas

    if table == "events":
        return _events(world, step, ticks)
    if table not in ("trajectory", "metrics"):
        raise InvalidError(f"table is {table!r}; it must be trajectory, metrics or events")
    parts = []
    for done in range(0, ticks + 1, every):
        with world._lock:
            columns = _trajectory(world) if table == "trajectory" else _metrics(world)
        parts.append([np.array(values) for _, values in columns])
        step(min(every, ticks - done))
    return pandas.DataFrame({name: np.concatenate(part)
                             for (name, _), part in zip(columns, zip(*parts))})
