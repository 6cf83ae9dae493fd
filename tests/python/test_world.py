"""Worlds, their arrays, their commands and their tables."""
import copy
import io
import json
import pathlib
import pickle
import re
import subprocess
import sys

import matplotlib
import numpy as np
import pandas as pd
import pytest

import moodflock
from moodflock import World

matplotlib.use("Agg")
ROOT = pathlib.Path(__file__).parents[2]


def simulate(*flags):
    return subprocess.run(["moodflock-sim", *map(str, flags)], check=True, text=True,
                          capture_output=True).stdout


def hash_of(*flags):
    return int(json.loads(simulate(*flags))["hash"], 16)


def yard():
    return {"world": {"edges": "walls"}, "emotion": {"scores": "dynamic", "predictor": "exact"},
            "emotions": {"surprise": {}},
            "groups": [{"name": "birds", "count": 30, "inputs": {"health": 100}},
                       {"name": "=é, \"NA\"", "count": 2}],
            "squads": [{"name": "pair", "agents": [30, 31]}],
            "obstacles": [{"name": "wall", "rectangle": [380, 100, 40, 400]}]}


@pytest.mark.parametrize("name", ["stampede", "merchant", "market", "town"])
def test_a_bundled_scene_gives_the_simulators_hash(name):
    world = World.from_scene(name)
    world.step(200)
    assert (world.tick, world.hash) == (200, hash_of(name, "--ticks", 200))
    assert moodflock.scenes()[name]


def test_keywords_are_the_simulators_flags():
    world = World.from_scene(ROOT / "data/scenes/paper.json", seed=np.int64(7), agents=50,
                             predictor="nn", threads=1,
                             settings={"groups.birds.speed": np.float64(50.5),
                                       "world.edges": "walls"})
    world.step(130)
    assert world.hash == hash_of("paper", "--ticks", 130, "--seed", 7, "--agents", 50,
                                 "--predictor", "nn", "--set", "groups.birds.speed=50.5",
                                 "--set", "world.edges=walls")


def test_commands_do_what_the_script_does():
    scene = yard()
    world = World.from_scene(scene)
    assert world.spawn("birds", 2, position=(50, 50), speed=30, scores={"joy": 9},
                       inputs={"health": 3}) == range(32, 34)
    world.order(3, "patrol", points=np.array([[10, 10], [700, 50]]), pace=0.5)
    world.order_squad("pair", "arrive", position=(600, 500))
    world.stimulate((200, 300), radius=300, amounts={"surprise": 90}, groups="birds")
    world.deed(by=1, to=2)
    world.set_input(4, "health", 7)
    world.set_scores(5, [1, 2, 3, 4])
    world.convert(6, scene["groups"][1]["name"])
    world.remove(7)
    world["groups.birds.view.angle"] = 90
    world.step(60)

    lines = [{"spawn": "birds", "count": 2, "position": [50, 50], "speed": 30,
              "scores": {"joy": 9}, "inputs": {"health": 3}},
             {"order": 3, "task": {"kind": "patrol", "points": [[10, 10], [700, 50]], "pace": 0.5}},
             {"order": "pair", "task": {"kind": "arrive", "position": [600, 500]}},
             {"stimulus": {"position": [200, 300], "radius": 300, "amounts": {"surprise": 90},
                           "groups": "birds"}},
             {"deed": {"by": 1, "to": 2}}, {"input": 4, "values": {"health": 7}},
             {"feel": 5, "scores": [1, 2, 3, 4]}, {"convert": 6, "to": scene["groups"][1]["name"]},
             {"remove": 7}, {"set": "groups.birds.view.angle", "to": 90}]
    scripted = World.from_scene({**scene, "script": [{"tick": 0, **line} for line in lines]})
    scripted.step(60)
    assert np.array_equal(world.positions, scripted.positions)
    assert np.array_equal(world.scores, scripted.scores)
    assert list(world.input("health")[[4, -1]]) == [7, 3]


def test_rows_are_in_the_order_of_ids_whichever_agents_are_left():
    random = np.random.default_rng(1)
    world = World.from_scene(yard(), agents=500)
    while len(world):
        world.step(3)
        ids, states = world.ids, world.states
        assert np.all(np.diff(ids.astype(int)) > 0) and np.array_equal(states["id"], ids)
        world.set_input(ids, "health", ids)
        assert np.array_equal(world.input("health"), ids)
        assert np.array_equal(world.positions, [world.agent(id)["position"] for id in ids])
        assert np.array_equal(world.velocities, states["velocity"])
        world.remove(random.choice(ids, len(ids) // 2 + 1))
    assert world.positions.shape == (0, 2) and world.scores.shape == (0, 5)
    assert world.run(2).empty and len(world.plot().collections) == 1


def test_settings_read_back_as_they_were_given():
    world = World.from_scene(yard())
    for path, value in {"groups.birds.rules.cohesion": 0.1, "groups.birds.solid": True,
                        "world.edges": "wrap", "groups.birds.view.max_neighbors": 7,
                        "groups.birds.effects.fear.color": "#102030",
                        "groups.birds.goal.position": [5, 6], "obstacles.wall.stops": [0, 3],
                        "groups.birds.temperament.baseline": [1, 2, 3, 4, 5],
                        "groups.birds.causes.feared": [world.group_names[1]]}.items():
        assert world[path] != value
        world[path] = value
        assert world[path] == value
    world["groups.birds.goal.position"] = None
    assert world["groups.birds.goal.position"] is None


def test_queries_agree_with_the_arrays():
    world = World.from_scene(yard(), agents=300)
    world.step(10)
    ids, positions = world.ids, world.positions
    distances = np.hypot(*(positions - (200, 300)).T)
    assert np.array_equal(world.agents_in_circle((200, 300), 120), ids[distances < 120])
    assert np.array_equal(world.nearest_agents((200, 300), 5), ids[np.argsort(distances)[:5]])
    assert np.array_equal(world.agents_in_box((0, 0, 100, 600), "birds"),
                          ids[(positions[:, 0] < 100) & (world.groups == 0)])
    assert world.cast_ray(positions[9], (0, 0)).agent is not None
    world.remove(ids)
    assert world.cast_ray((300, 300), (500, 300)) == ((380, 300), None, True)
    assert not world.line_of_sight((300, 300), (500, 300)) and world.line_of_sight((0, 0), (9, 9))
    route = world.find_route((300, 300), (500, 300), radius=4)
    assert route.reaches and 470 < route.length < 500 and list(route.points[-1]) == [500, 300]


def test_an_agent_is_teleported_driven_and_ordered_in_turn():
    world = World.from_scene(yard())
    world.teleport(0, (100, 50), heading=0)
    world.drive(0, (60, 0))
    world.step(60)
    assert world.positions[0] == pytest.approx((160, 50), abs=0.01)
    world.order_group("birds", "stand")
    world.order(0, "arrive", position=(300, 50), radius=2)
    world.order(0, "arrive", position=(300, 200), radius=2, queue=True)
    world.step(600)
    assert world.positions[0] == pytest.approx((300, 200), abs=5)


def test_every_kind_of_copy_goes_on_alike(tmp_path):
    world = World.from_scene("merchant")
    world.step(100)
    world.save(tmp_path / "é.snapshot")
    other = World.from_scene(yard())
    other.restore(bytearray(world.snapshot()))
    worlds = [world, other, World.load(tmp_path / "é.snapshot"), copy.deepcopy(world),
              pickle.loads(pickle.dumps(world))]
    for each in worlds:
        each.step(200)
    assert {each.hash for each in worlds} == {hash_of("merchant", "--ticks", 300)}


@pytest.mark.parametrize("table", ["trajectory", "metrics", "events"])
def test_a_table_is_the_simulators_file(table):
    every = [] if table == "events" else ["--every", 50]
    written = pd.read_csv(io.StringIO(simulate("merchant", "--ticks", 330, f"--{table}", "-",
                                               *every)))
    world = World.from_scene("merchant")
    ours = pd.read_csv(io.StringIO(world.run(330, table, every=50).to_csv(index=False)))
    pd.testing.assert_frame_equal(ours, written, check_dtype=False, rtol=1e-6)
    assert world.tick == 330 and len(ours) > 20


def test_own_names_that_are_columns_too_get_the_simulators_suffixes(tmp_path):
    scene = {"emotions": {"tick": {}}, "groups": [{"count": 1, "inputs": {"X": 1}}]}
    (tmp_path / "own.json").write_text(json.dumps(scene))
    for table in ("trajectory", "metrics"):
        header = simulate(tmp_path / "own.json", "--ticks", 0, f"--{table}", "-").split()[0]
        assert ",".join(World.from_scene(scene).run(0, table).columns) == header


def test_dropped_events_are_an_error_and_a_table_has_them_all():
    scene = {"groups": [{"count": 3000, "contacts": True, "predictor": "exact"}]}
    world = World.from_scene(scene)
    world.step(400)
    with pytest.raises(moodflock.LimitError, match="dropped"):
        world.events()
    assert world.events() == []
    events = World.from_scene(scene).run(400, "events")
    assert len(events) > 65536 and events["tick"].max() == 400


def test_names_stay_as_they_are_and_exits_count():
    assert World.from_scene(yard()).run(0)["group"].iloc[-1] == "=é, \"NA\""
    world = World.from_scene("market")
    exited = (world.run(1000, "events")["event"] == "exited").sum()
    assert 0 < exited == world.tally("exit", "west")["count"] + world.tally("exit", "east")["count"]


@pytest.mark.parametrize("name", ["town", "evacuation", "paper"])
def test_a_plot_shows_each_agent_where_it_is(name):
    world = World.from_scene(name)
    axes = world.plot()
    axes.figure.canvas.draw()
    assert np.array_equal(axes.collections[-1].get_offsets(), world.positions)
    assert axes.patches or axes.images


@pytest.mark.parametrize("kind", ["svm", "nn"])
def test_training_gives_the_trainers_model(kind, tmp_path):
    data = ROOT / "data/merchant.csv"
    subprocess.run(["moodflock-train", "fit", "--model", kind, "--data", data, "--inputs", "all",
                    "--classes", "all", "--out", tmp_path / "theirs"], check=True)
    table = pd.read_csv(data)
    model = moodflock.train(table, kind, inputs="all", classes="all")
    model.save(tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()
    model = pickle.loads(pickle.dumps(model))
    assert model.accuracy > 0.85
    assert (model.predict(table[table.columns[::-1]]) == table["label"]).mean() > 0.95


def test_a_model_decides_in_a_world():
    world = World.from_scene("paper", predictor="exact")
    world.set_predictor(moodflock.Model.load("nn"))
    world.step(130)
    assert world.hash == hash_of("paper", "--ticks", 130, "--predictor", "nn")


def test_doubtful_scenes_and_tables_give_warnings():
    with pytest.warns(moodflock.MoodflockWarning, match="feared") as caught:
        World.from_scene({"groups": [{"name": "a", "causes": {"feared": ["a"]}}]})
    assert caught[0].filename == __file__
    table = pd.DataFrame({"anger": [0, 90], "distress": 0, "fear": [90, 0], "joy": 0, "health": 1,
                          "label": ["fear", "anger"]})
    with pytest.warns(moodflock.MoodflockWarning) as caught:
        assert list(moodflock.train(table).predict([90, 0, 0, 0])) == ["anger"]
    assert any("health" in str(warning.message) for warning in caught)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run(page, tmp_path):
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S))
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True,
                          text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"{hash_of('stampede', '--ticks', 200):016x}" in done.stdout
