"""Runs a scene through ctypes, and reads the flock into a NumPy array.

The argument is the folder of the libraries, if the system does not know it.
"""
import ctypes as c
import os
import sys

import numpy as np

# mf_pose, from agent.h.
POSE = np.dtype([("id", "u4"), ("group", "u4"), ("position", "f4", 2), ("velocity", "f4", 2),
                 ("direction", "f4", 2), ("emotion", "i4"), ("role", "i4"), ("user_value", "u8")])
SCENE = b'{"emotion": {"predictor": "exact"}, "groups": [{"count": 500}], "zones": [{}]}'

folder = sys.argv[1] if len(sys.argv) > 1 else ""
core = c.CDLL(os.path.join(folder, "libmoodflock.so.2"))
scenes = c.CDLL(os.path.join(folder, "libmoodflock_scene.so.2"))


class Error(c.Structure):
    _fields_ = [("status", c.c_int), ("message", c.c_char * 1020)]


class BuildDef(c.Structure):  # a def may leave out its last fields
    _fields_ = [("struct_size", c.c_size_t), ("world", c.c_void_p)]


def call(library: c.CDLL, name: str, *arguments: object) -> None:
    error = Error()
    if library[name](*arguments, c.byref(error)):
        raise RuntimeError(error.message.decode())


scene, world = c.c_void_p(), c.c_void_p()
call(scenes, "mf_scene_parse", SCENE, c.c_size_t(len(SCENE)), b"flock.py", c.byref(scene))
call(scenes, "mf_scene_build", scene, c.byref(BuildDef(c.sizeof(BuildDef))), c.byref(world))
scenes.mf_scene_destroy(scene)
call(scenes, "mf_world_set_setting_text", world, b"groups.group1.rules.alignment", b"2")

poses = np.zeros(core.mf_world_agent_count(world), POSE)
for second in range(1, 6):
    for _ in range(60):
        call(core, "mf_world_step", world)
    core.mf_world_read_poses(world, c.c_void_p(poses.ctypes.data), len(poses),
                             c.c_size_t(POSE.itemsize))
    polarization = np.hypot(*poses["direction"].mean(axis=0))
    print(f"{second} s: polarization {polarization:.2f}, {(poses['emotion'] > 0).sum()} excited")
core.mf_world_destroy(world)
