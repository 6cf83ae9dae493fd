"""Changes a running world. The keywords are the keys that docs/scenes.md lists."""
from collections.abc import Iterable, Mapping
from typing import Any, Optional, Union

from . import _arguments as arguments
from ._native import ffi, lib, new_def
from .errors import InvalidError
from .settings import Settings, settings_of

Agents = Union[int, Iterable[int]]
Scores = Union[Iterable[float], Mapping[str, float]]


class Commands(Settings):
    """A method that takes `agents` takes one id or several, and first checks that all exist."""

    def _existing(self, agents: Agents) -> list[int]:
        ids = arguments.agent_list(agents)
        for agent in ids:
            self._get(lib.mf_agent_get, "mf_agent_state", agent)
        return ids

    def _for_each(self, agents: Agents, function: Any, *values: Any) -> None:
        with self._lock:
            for agent in self._existing(agents):
                self._do(function, agent, *values)

    def spawn(self, group: str, count: int = 1, *, inputs: Optional[Mapping[str, float]] = None,
              **keywords: Any) -> range:
        """Adds agents, and returns their ids: `spawn("birds", 5, position=(10, 20), speed=50)`."""
        spawn, first = new_def("spawn"), ffi.new("mf_agent_id *")
        traits = {key: keywords.pop(key) for key in settings_of(lib.MF_OWNER_TRAITS)
                  if key in keywords}
        known = [*settings_of(lib.MF_OWNER_SPAWN), *settings_of(lib.MF_OWNER_TRAITS), "inputs"]
        for key in keywords.keys() - known:
            raise arguments.unknown_keyword(key, known)
        if inputs is not None and not isinstance(inputs, Mapping):
            raise arguments.wrong_type("inputs", inputs, "a dict")
        with self._lock:
            spawn.group, spawn.has_traits = self._find("group", group), bool(traits)
            for name, value in (inputs or {}).items():
                spawn.inputs[self._find("input", name)] = arguments.number(name, value)
                spawn.has_inputs = True
            self._fill(spawn, lib.MF_OWNER_SPAWN, {**keywords, "count": count})
            self._fill(ffi.addressof(spawn, "traits"), lib.MF_OWNER_TRAITS, traits)
            self._do(lib.mf_agent_spawn, spawn, first)
        return range(first[0], first[0] + spawn.count) if spawn.count else range(0)

    def remove(self, agents: Agents) -> None:
        """Removes agents."""
        self._for_each(dict.fromkeys(arguments.agent_list(agents)).keys(), lib.mf_agent_remove)

    def teleport(self, agent: int, position: arguments.Point,
                 heading: Optional[float] = None) -> None:
        """Moves an agent, and turns it if a heading in degrees is given."""
        self._for_each([agent], lib.mf_agent_teleport,
                       *arguments.number_list("position", position, 2),
                       lib.MF_UNSET if heading is None else arguments.number("heading", heading))

    def drive(self, agents: Agents, velocity: arguments.Point) -> None:
        """Gives agents a velocity, whatever they feel, until they get an order."""
        self._for_each(agents, lib.mf_agent_drive, *arguments.number_list("velocity", velocity, 2))

    def convert(self, agents: Agents, group: str) -> None:
        """Moves agents to another group."""
        self._for_each(agents, lib.mf_agent_convert, self._find("group", group))

    def set_scores(self, agents: Agents, scores: Scores) -> None:
        """Gives each the same scores, as a list or by name: `set_scores(3, {"fear": 100})`."""
        given = scores if isinstance(scores, Mapping) else arguments.number_list("scores", scores)
        with self._lock:
            count = len(self.score_names)
            for agent in self._existing(agents):
                state = self._get(lib.mf_agent_get, "mf_agent_state", agent)
                values = self._scores("scores", given, list(state.all_scores)[:count])
                self._do(lib.mf_agent_set_all_scores, agent, values, len(values))

    def set_input(self, agents: Agents, name: str, values: Union[float, Iterable[float]]) -> None:
        """Sets an input to one value, or to one for each agent."""
        key = arguments.text("name", name)
        with self._lock:
            ids = self._existing(agents)
            numbers = (arguments.number_list(name, values, len(ids))
                       if arguments.is_sequence(values)
                       else [arguments.number(name, values)] * len(ids))
            if any(abs(number) > lib.MF_MAX_INPUT_VALUE for number in numbers):
                raise InvalidError(f"{name} must be within {lib.MF_MAX_INPUT_VALUE:.0e} of 0")
            for agent, number in zip(ids, numbers):
                self._do(lib.mf_agent_set_input, agent, key, number)

    def _task(self, kind: Optional[str], keywords: dict[str, Any],
              may_be_none: bool) -> tuple[Any, Any]:
        """Returns a task, and its points, which must live as long as it does."""
        if kind is None and may_be_none and not keywords:
            return ffi.NULL, None
        task = new_def("task")
        given = keywords.pop("points", ())
        if not arguments.is_sequence(given):
            raise arguments.wrong_type("points", given, "a sequence of points")
        flat = [x for point in given for x in arguments.number_list("each point", point, 2)]
        points = ffi.new("float[]", flat)
        task.points, task.point_count = points if flat else ffi.NULL, len(flat) // 2
        arguments.text("kind", kind)
        self._fill(task, lib.MF_OWNER_TASK, {"kind": kind, **keywords})
        return task, points

    def order(self, agents: Agents, kind: Optional[str], *, queue: bool = False,
              **keywords: Any) -> None:
        """Gives agents a task, or with None their group's again: `order(3, "pursue", agent=7)`."""
        task, _points = self._task(kind, keywords, not queue)
        self._for_each(agents, lib.mf_agent_queue_task if queue else lib.mf_agent_set_task, task)

    def order_group(self, group: str, kind: str, **keywords: Any) -> None:
        """Sets a group's task: `order_group("guards", "patrol", points=[(1, 1), (9, 1)])`."""
        task, _points = self._task(kind, keywords, False)
        self._do(lib.mf_group_set_task, self._find("group", group), task)

    def order_squad(self, squad: str, kind: Optional[str], *, queue: bool = False,
                    **keywords: Any) -> None:
        """Replaces a squad's orders, queues one more, or with None ends them."""
        task, _points = self._task(kind, keywords, not queue)
        self._do(lib.mf_squad_queue_task if queue else lib.mf_squad_set_task,
                 self._find("squad", squad), task)

    def stimulate(self, position: Optional[arguments.Point] = None, **keywords: Any) -> None:
        """Adds to dynamic scores nearby: `stimulate((40, 30), radius=9, amounts={"joy": 80})`."""
        stimulus = new_def("stimulus")
        self._fill(stimulus, lib.MF_OWNER_STIMULUS, {"position": position, **keywords})
        self._do(lib.mf_world_stimulate, stimulus)

    def deed(self, **keywords: Any) -> None:
        """Has one agent harm or help another before witnesses: `deed(by=1, to=2, amount=-1)`."""
        deed = new_def("deed")
        self._fill(deed, lib.MF_OWNER_DEED, keywords)
        self._do(lib.mf_world_do_deed, deed)
