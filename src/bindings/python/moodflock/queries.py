"""Asks where things are. No query changes the run."""
import math
from typing import Any, NamedTuple, Optional

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from ._arguments import Point
from ._handle import Handle
from ._native import ffi, lib, new_def


class RayHit(NamedTuple):
    """Where a ray ends, and on what. If it hits nothing, that is its own end."""

    position: tuple[float, float]
    agent: Optional[int]
    blocked: bool  # by an obstacle or the world's wall


class Route(NamedTuple):
    """A route, which ends as near to its goal as the body can come."""

    points: NDArray[np.float32]
    length: float
    reaches: bool


def _line(kind: str, start: Point, end: Point, radius: float, layer: int) -> Any:
    line = new_def(kind)
    setattr(line, "from", arguments.number_list("start", start, 2))
    line.to = arguments.number_list("end", end, 2)
    line.radius = arguments.number("radius", radius)
    line.layer = arguments.whole("layer", layer, lib.MF_LAYER_COUNT - 1)
    return line


class Queries(Handle):
    """A query for agents returns their ids, of one group if that is named."""

    def _agents(self, function: Any, group: Optional[str], shape: list[float],
                count: Optional[int] = None) -> NDArray[np.uint32]:
        with self._lock:
            id = lib.MF_NO_GROUP if group is None else self._find("group", group)
            if count is None:
                count = self._ask(function, id, *shape, ffi.NULL, 0)
            capacity = min(count, self._ask(lib.mf_world_agent_count))
            found = ffi.new("mf_agent_id[]", capacity + 1)
            written = self._ask(function, id, *shape, found, capacity)
        return np.frombuffer(ffi.buffer(found), np.uint32)[:written].copy()

    def agents_in_circle(self, center: Point, radius: float,
                         group: Optional[str] = None) -> NDArray[np.uint32]:
        """Returns those whose centers are inside a circle, in rising order."""
        shape = [*arguments.number_list("center", center, 2), arguments.number("radius", radius)]
        return np.sort(self._agents(lib.mf_world_agents_in_circle, group, shape))

    def agents_in_box(self, box: Point, group: Optional[str] = None) -> NDArray[np.uint32]:
        """Returns those inside a box of x, y, width and height, in rising order."""
        shape = arguments.number_list("box", box, 4)
        return np.sort(self._agents(lib.mf_world_agents_in_box, group, shape))

    def nearest_agents(self, position: Point, count: int = 1, radius: float = math.inf,
                       group: Optional[str] = None) -> NDArray[np.uint32]:
        """Returns up to `count` agents within a radius, the nearest first."""
        shape = [*arguments.number_list("position", position, 2),
                 arguments.number("radius", radius)]
        return self._agents(lib.mf_world_nearest_agents, group, shape,
                            arguments.whole("count", count))

    def line_of_sight(self, start: Point, end: Point, layer: int = 0) -> bool:
        """Returns whether no obstacle hides one point from another."""
        ray = _line("ray", start, end, 0, layer)
        return bool(self._ask(lib.mf_world_line_of_sight, getattr(ray, "from"), ray.to, ray.layer))

    def cast_ray(self, start: Point, end: Point, radius: float = 0, layer: int = 0,
                 ignore: Optional[int] = None) -> RayHit:
        """Finds the first body or obstacle on a ray, which passes through the agent `ignore`."""
        ray = _line("ray", start, end, radius, layer)
        if ignore is not None:
            setattr(ray, "except", arguments.whole("ignore", ignore))
        hit = self._get(lib.mf_world_cast_ray, "mf_ray_hit", ray)
        return RayHit((hit.position[0], hit.position[1]),
                      None if hit.agent == lib.MF_NO_AGENT else hit.agent, bool(hit.blocked))

    def find_route(self, start: Point, end: Point, radius: float, layer: int = 0) -> Route:
        """Finds a short route for a body of this radius."""
        query, route = _line("route", start, end, radius, layer), ffi.new("mf_route *")
        capacity = 0
        with self._lock:
            while capacity == 0 or capacity < route.point_count:
                capacity = max(route.point_count, 64)
                points = ffi.new("float[]", 2 * capacity)
                self._do(lib.mf_world_find_route, query, route, ffi.sizeof("mf_route"), points,
                         capacity)
        found = np.frombuffer(ffi.buffer(points), np.float32).reshape(-1, 2)[:route.point_count]
        return Route(found.copy(), route.length, bool(route.reaches))
