"""Converts values by the library's tables of settings, so no key is spelled out here."""
import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _arguments as arguments
from ._handle import Handle
from ._native import check, ffi, lib, text_of
from .errors import InvalidError

_UNSET = lib.MF_UNSET


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise arguments.wrong_type("a value of a scene", value, "a number, str, list, dict or None")


def to_json(value: Any) -> bytes:
    try:
        return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False).encode()
    except ValueError as error:
        raise InvalidError(f"a scene cannot hold this value: {error}") from None


def _choices(setting: Any) -> list[str]:
    names: list[str] = []
    while setting.choices[len(names)]:
        names.append(text_of(setting.choices[len(names)]))
    return names


def settings_of(owner: int) -> dict[str, Any]:
    """Returns a def's settings by keyword, which has an underscore for each dot of the key."""
    table = lib.mf_def_type_of(owner)
    rows = (table.settings + index for index in range(table.setting_count))
    return {text_of(row.key).replace(".", "_"): row for row in rows}


class Settings(Handle):
    """Reads and changes a running world's settings by path."""

    def __getitem__(self, path: str) -> Any:
        """Returns the setting at a path such as "groups.birds.view.angle", as a scene has it."""
        found = ffi.new("const mf_setting **")
        values = ffi.new("double[]", lib.MF_MAX_SETTING_VALUES)
        with self._lock:
            self._do(lib.mf_world_find_setting, arguments.text("the path", path), found)
            setting = found[0]
            count = len(self.score_names) if setting.is_scores else setting.count
            self._do(lib.mf_world_get_setting, path.encode(), values, count)
            return self._value_of(setting, list(values)[:count])

    def __setitem__(self, path: str, value: Any) -> None:
        """Changes the setting at a path, to a value as a scene would have it."""
        self._do(lib.mf_world_set_setting_text, arguments.text("the path", path), to_json(value))

    def _value_of(self, setting: Any, values: list[float]) -> Any:
        if values[0] == _UNSET:
            return None
        first = int(values[0])
        if setting.type == lib.MF_SETTING_CHOICE:
            is_own = values[0] > setting.maximum
            return (self.emotion_names if is_own else _choices(setting))[first]
        if setting.type == lib.MF_SETTING_GROUPS:
            ids = [lib.MF_NO_GROUP if value < 0 else int(value) for value in values]
            return [name for group, name in enumerate(self.group_names)
                    if first >= 0 and self._ask(lib.mf_group_is_listed, group, ids)]
        if setting.type == lib.MF_SETTING_LAYERS:
            return [layer for layer in range(lib.MF_LAYER_COUNT) if first >> layer & 1]
        if setting.type == lib.MF_SETTING_COLOR:
            return f"#{first:06x}"
        if setting.type == lib.MF_SETTING_SWITCH:
            return bool(first)
        if setting.type == lib.MF_SETTING_INTEGER:
            return first

        # The shortest decimal that gives the same float, so that 0.1 reads back as 0.1.
        numbers = [0.0 if value == _UNSET else float(str(np.float32(value))) for value in values]
        return numbers if len(numbers) > 1 else numbers[0]

    def _group_list(self, names: Any) -> list[int]:
        ids = [self._find("group", name)
               for name in (names if arguments.is_sequence(names) else [names])]
        if len(ids) > lib.MF_GROUP_LIST:
            together = ffi.new("mf_group_id *")
            self._do(lib.mf_world_add_group_set, ids, len(ids), together)
            ids = [together[0]]
        return ids + [lib.MF_NO_GROUP] * (lib.MF_GROUP_LIST - len(ids))

    def _scores(self, key: str, value: Any, others: list[float]) -> list[float]:
        """Takes a list, or a dict by emotion whose missing scores come from `others`."""
        if not isinstance(value, Mapping):
            return arguments.number_list(key, value)
        scores = list(others)
        for name, score in value.items():
            index = lib.mf_score_of(self._find("emotion", name))
            if index >= len(scores):
                raise InvalidError(f"{name} has no score")
            scores[index] = arguments.number(f"{key}[{name!r}]", score)
        return scores

    def _numbers_of(self, setting: Any, key: str, value: Any) -> list[float]:
        if setting.type == lib.MF_SETTING_CHOICE:
            names = _choices(setting)
            if arguments.text(key, value).decode() not in names:
                raise InvalidError(f"{key} is {value!r}; it must be one of {', '.join(names)}")
            return [names.index(value)]
        if setting.type == lib.MF_SETTING_GROUPS:
            return [-1 if id == lib.MF_NO_GROUP else id for id in self._group_list(value)]
        if setting.is_scores:
            return self._scores(key, value, [0.0] * len(self.score_names))
        if setting.count > 1:
            return arguments.number_list(key, value, setting.count)
        return [arguments.number(key, value)]

    def _fill(self, definition: Any, owner: int, keywords: Mapping[str, Any]) -> None:
        """Stores keywords in a def. One that is None keeps its default."""
        settings = settings_of(owner)
        for key, value in keywords.items():
            if key not in settings:
                raise arguments.unknown_keyword(key, settings)
            if value is not None:
                values = self._numbers_of(settings[key], key, value)
                check(lib.mf_setting_store, settings[key], definition, values, len(values))
