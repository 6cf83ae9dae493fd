"""Locks that a fork waits for, so that a child never inherits a world in the middle of a call."""
import os
import threading
import weakref
from typing import Any

_all: set["weakref.ref[Any]"] = set()
_held: list[Any] = []
_registry = threading.RLock()


def new_lock() -> "threading.RLock":
    lock = threading.RLock()
    with _registry:
        _all.add(weakref.ref(lock, _all.discard))
    return lock


def _all_locks() -> list[Any]:
    return [lock for reference in _all.copy() if (lock := reference()) is not None]


def _take_all() -> None:
    """Never waits while it holds a lock, because the thread that it waits for may need that one."""
    busy: Any = _registry
    while busy:
        busy.acquire()
        taken, busy = [busy], None
        for lock in [_registry, *_all_locks()]:
            if not lock.acquire(blocking=False):
                busy = lock
                break
            taken.append(lock)
        for lock in taken if busy else []:
            lock.release()
    _held.extend(taken)


def _release_all() -> None:
    for lock in [_held.pop() for _ in range(len(_held))]:
        lock.release()


os.register_at_fork(before=_take_all, after_in_parent=_release_all, after_in_child=_release_all)
