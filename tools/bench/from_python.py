"""Times a step and a read of all positions from Python, against the same frame in C.

Usage: from_python.py FRAME_LIBRARY SCENE. tools/bench-bindings runs it.
"""
import ctypes
import statistics
import sys
import time

import moodflock

FRAMES = 600


def compare(frame: ctypes.CDLL, scene: str, threads: int) -> str:
    """The two worlds take turns, tick for tick, so that both meet the same noise."""
    world = moodflock.World.from_scene(scene, threads=threads)
    snapshot, count = world.snapshot(), len(world)
    world = moodflock.World.from_snapshot(snapshot, threads)
    twin = ctypes.c_void_p(frame.frame_load(snapshot, ctypes.c_size_t(len(snapshot)), threads))
    points = (ctypes.c_float * (2 * count))()
    in_c, in_python = [], []
    for _ in range(FRAMES):
        start = time.perf_counter()
        frame.frame_run(twin, points, count)
        between = time.perf_counter()
        world.step()
        world.positions.sum()
        in_python.append(time.perf_counter() - between)
        in_c.append(between - start)
    if frame.frame_finish(twin) != world.hash:
        sys.exit("the two runs differ")
    ratio = statistics.median(ours / theirs for ours, theirs in zip(in_python, in_c))
    return (f"Python, {count} agents, threads {threads}: {ratio:.3f} times C's "
            f"{1000 * statistics.median(in_c):.2f} ms")


def main(library: str, scene: str) -> None:
    frame = ctypes.CDLL(library)
    frame.frame_load.restype = ctypes.c_void_p
    frame.frame_finish.restype = ctypes.c_uint64
    for threads in (1, 2):
        print(compare(frame, scene, threads))


if __name__ == "__main__":
    main(*sys.argv[1:])
