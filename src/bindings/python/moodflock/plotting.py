"""Draws a frame with Matplotlib, in the window's colors."""
import itertools
from typing import TYPE_CHECKING, Any

import numpy as np

from ._native import ffi, lib
from .errors import NotFoundError

if TYPE_CHECKING:
    from .world import World

_GROUND, _STONE, _SLOW, _FAST = "#131a2b", "#96a2be", "#966e3c", "#828c96"
_ZONE, _EXIT, _SOURCE = "#fade8c", "#6edc96", "#82aafa"
_LARGEST_LIST = 2**20


def _each(world: "World", kind: str) -> list[Any]:
    """Returns the def of each obstacle, area, zone, source, exit or line."""
    if hasattr(lib, f"mf_world_read_{kind}s"):
        found = ffi.new("uint32_t[]", _LARGEST_LIST)
        ids = list(found[0:world._ask(getattr(lib, f"mf_world_read_{kind}s"), found, len(found))])
    else:
        ids = list(range(world._ask(getattr(lib, f"mf_world_{kind}_count"))))
    return [world._get(getattr(lib, f"mf_{kind}_get"), f"mf_{kind}_def", id) for id in ids]


def _points(shape: Any) -> Any:
    return np.array(list(shape.points[0:2 * shape.point_count])).reshape(-1, 2)


def _draw_shape(axes: Any, shape: Any, offset: Any, color: str, alpha: float) -> None:
    from matplotlib import patches, path

    points = _points(shape)
    if shape.shape == lib.MF_SHAPE_CIRCLE:
        axes.add_patch(patches.Circle(points[0] + offset, shape.radius, color=color, alpha=alpha))
        return
    if shape.shape == lib.MF_SHAPE_WALL:
        axes.plot(*(points + offset).T, color=color, alpha=alpha)
        return

    # A hole is left open if it runs the other way round than its outline.
    rings: list[Any] = []
    for is_mark, corners in itertools.groupby(points, lambda point: bool(point[0] == lib.MF_HOLE)):
        ring = np.array(list(corners)) + offset
        x, y = ring.T
        if not is_mark:
            is_clockwise = x @ np.roll(y, -1) > y @ np.roll(x, -1)
            ring = ring if is_clockwise == (not rings) else ring[::-1]
            rings.append(path.Path(np.vstack([ring, ring[:1]]), closed=True))
    axes.add_patch(patches.PathPatch(path.Path.make_compound_path(*rings), color=color,
                                     alpha=alpha))


def _draw_map(axes: Any, world: "World") -> None:
    from matplotlib.colors import to_rgba

    try:
        level = world._get(lib.mf_world_get_map, "mf_map_def")
    except NotFoundError:
        return
    colors = [to_rgba(_STONE, 0.6) if kind.wall
              else to_rgba(_SLOW if kind.speed < 1 else _FAST, 0.4 * (kind.speed != 1))
              for kind in level.kinds[0:level.kind_count]]
    tiles = np.frombuffer(ffi.buffer(level.tiles, level.rows * level.columns), np.uint8)
    axes.imshow(np.array(colors, np.float32)[tiles.reshape(level.rows, level.columns)],
                interpolation="nearest",
                extent=(0, level.columns * level.tile_size[0], level.rows * level.tile_size[1], 0))


def _draw_level(axes: Any, world: "World") -> None:
    from matplotlib import patches

    _draw_map(axes, world)
    for area in _each(world, "area"):
        _draw_shape(axes, area, 0, _SLOW if area.speed < 1 else _FAST, 0.4)
    for obstacle in _each(world, "obstacle"):
        _draw_shape(axes, obstacle, list(obstacle.offset), _STONE, 0.15 if obstacle.open else 0.6)
    for zone in _each(world, "zone"):
        if zone.open:
            axes.add_patch(patches.Circle(list(zone.position), zone.radius, fill=False,
                                          color=_ZONE))
    boxes = [(list(exit.rectangle), _EXIT) for exit in _each(world, "exit")]
    boxes += [(list(source.area), _SOURCE) for source in _each(world, "source")]
    for (x, y, width, height), color in boxes:
        if x != lib.MF_UNSET:
            axes.add_patch(patches.Rectangle((x, y), width, height, color=color, alpha=0.35))
    for line in _each(world, "line"):
        axes.plot(*_points(line).T, "--", color=_ZONE)


def _draw_agents(axes: Any, world: "World", least_radius: float) -> None:
    from matplotlib.collections import EllipseCollection

    states = world.states
    looks = list(zip(states["group"].tolist(), states["emotion"].tolist()))
    colors = {look: f"#{world._get(lib.mf_group_get_effect, 'mf_effect_def', *look).color:06x}"
              for look in set(looks)}
    sizes = 2 * np.maximum(states["radius"], least_radius)
    axes.add_collection(EllipseCollection(
        sizes, sizes, np.zeros(len(sizes)), units="xy", offsets=states["position"],
        offset_transform=axes.transData, facecolors=[colors[look] for look in looks], zorder=3))


def plot(world: "World", axes: Any) -> Any:
    width, height = world["world.size"]
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.subplots()[1]
    _draw_level(axes, world)
    _draw_agents(axes, world, max(width, height) / 1000)
    axes.set(xlim=(0, width), ylim=(height, 0), aspect="equal", facecolor=_GROUND,
             title=f"tick {world.tick}")
    return axes
