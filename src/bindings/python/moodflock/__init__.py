"""Crowds of 2D game characters that move by how they feel.

>>> import moodflock
>>> world = moodflock.World.from_scene("stampede")
>>> world.step(200)
>>> world.positions.shape
(200, 2)
"""
from ._native import lib as _lib, text_of as _text_of
from .errors import (ClosedError, Error, FileError, InvalidError, LimitError, MoodflockWarning,
                     NotFoundError, OutOfMemoryError, UnsupportedError)
from .model import Model, train
from .queries import RayHit, Route
from .scenes import scenes
from .state import Event
from .world import World

__version__ = _text_of(_lib.mf_version())

__all__ = ["ClosedError", "Error", "Event", "FileError", "InvalidError", "LimitError", "Model",
           "MoodflockWarning", "NotFoundError", "OutOfMemoryError", "RayHit", "Route",
           "UnsupportedError", "World", "scenes", "train"]
