"""Wrong calls, closed worlds, threads, signals and other processes."""
import gc
import inspect
import math
import multiprocessing
import random
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import moodflock
from moodflock import ClosedError, InvalidError, NotFoundError, World

SCENE = {"emotion": {"scores": "dynamic", "predictor": "exact"},
         "groups": [{"name": "birds", "count": 20, "inputs": {"health": 1}}]}


@pytest.mark.parametrize("call, kind, words", [
    (lambda w: w.step("3"), TypeError, "ticks must be an integer, not str"),
    (lambda w: w.step(1.5), TypeError, "not float"),
    (lambda w: w.step(-1), InvalidError, "ticks is -1"),
    (lambda w: w.agent(7), NotFoundError, "7"),
    (lambda w: w.remove([1, 7]), NotFoundError, "7"),
    (lambda w: w.order(2**40, "stand"), InvalidError, "an agent's id"),
    (lambda w: w.order(1, "dance"), InvalidError, "roam, stand"),
    (lambda w: w.order(1, "seek", positon=(1, 1)), TypeError, "did you mean 'position'"),
    (lambda w: w.spawn("bird"), NotFoundError, "bird"),
    (lambda w: w.spawn("birds\0"), InvalidError, "NUL"),
    (lambda w: w.spawn("birds", position=(1, 2, 3)), InvalidError, "position has 3 numbers"),
    (lambda w: w.stimulate(radius=-1), InvalidError, "radius"),
    (lambda w: w.set_scores(1, [1, 2]), InvalidError, "count|scores"),
    (lambda w: w.set_input([1, 2], "health", [5, math.inf]), InvalidError, "health"),
    (lambda w: w.set_input(1, "wealth", 1), NotFoundError, "wealth"),
    (lambda w: w["groups.birds.sped"], NotFoundError, "speed"),
    (lambda w: w.__setitem__("groups.birds.speed", object()), TypeError, "not object"),
    (lambda w: w.restore(w.snapshot()[:-1]), InvalidError, "snapshot"),
    (lambda w: w.save("/nowhere/at/all"), moodflock.Error, "/nowhere/at/all"),
    (lambda w: World.from_scene("stampeed"), NotFoundError, "stampeed"),
    (lambda w: World.from_scene({"groups": [{"sped": 1}]}), moodflock.Error, "sped"),
    (lambda w: World.from_scene(7), TypeError, "a name, a path or a dict"),
    (lambda w: World("paper"), TypeError, "from_scene"),
    (lambda w: moodflock.train([1, 2]), TypeError, "pandas table or a path"),
    (lambda w: moodflock.Model.load("svm").predict([1, 2]), InvalidError, "anger, distress"),
])
def test_a_wrong_call_names_its_cause_and_changes_nothing(call, kind, words):
    world = World.from_scene(SCENE)
    world.remove(7)
    before = world.hash
    with pytest.raises(kind, match=words):
        call(world)
    assert world.hash == before


def test_arrays_outlive_their_world_and_a_closed_world_says_so():
    with World.from_scene(SCENE) as world:
        kept = [world.positions, world.states, world.agent(3), world.input("health")]
        expected = [value.tobytes() for value in kept]
    world.close()
    gc.collect()
    World.from_scene(SCENE, agents=1000).step(5)
    assert [value.tobytes() for value in kept] == expected
    assert "closed" in repr(world)
    for name, member in inspect.getmembers(World, lambda member: isinstance(member, property)):
        if name != "closed":
            with pytest.raises(ClosedError, match="closed"):
                member.fget(world)
    for call in (world.step, world.snapshot, world.events, world.plot, lambda: world.step(0)):
        with pytest.raises(ClosedError):
            call()


@pytest.mark.filterwarnings("ignore")
def test_random_arguments_raise_and_never_crash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice = random.Random(1)
    values = [None, True, -1, 0, 1, 3, 2**70, 0.5, math.nan, math.inf, 1e30, "", "birds", "health",
              "seek", "exit", "\0", "\ud800", b"x", (), (1, 2), (1e30, -1e30), (1, 2, 3, 4),
              (math.inf, 0), [(1, 2), (3, 4)], [[]], {"fear": 5}, {1: 2}, np.zeros((2, 2)), object]
    keywords = ["position", "points", "groups", "agent", "radius", "scores", "amounts", "to"]
    world = World.from_scene(SCENE)
    methods = [method for name, method in inspect.getmembers(world, inspect.ismethod)
               if not name.startswith("_") and name not in ("close", "plot")]
    done = 0
    for _ in range(30000):
        try:
            dice.choice(methods)(*dice.choices(values, k=dice.randrange(4)),
                                 **{key: dice.choice(values)
                                    for key in dice.sample(keywords, dice.randrange(2))})
            done += 1
        except (moodflock.Error, TypeError, ValueError):
            pass
    assert done > 500 and np.isfinite(world.positions).all()


def test_other_threads_run_during_a_step_and_may_close_the_world():
    world, stopped = World.from_scene(SCENE), []

    def step_for_ever():
        with pytest.raises(ClosedError) as caught:
            world.step(2**62)
        stopped.append(caught)

    thread = threading.Thread(target=step_for_ever, daemon=True)
    thread.start()
    while world.tick == 0:
        time.sleep(0.01)
    assert world.positions.shape == (20, 2)
    world.close()
    thread.join()
    assert stopped


@pytest.mark.parametrize("work", [
    "world.step(2**62)",
    f"moodflock.train(table, 'nn', inputs='all', classes='all', epochs={10**7}, hidden=999)"])
def test_ctrl_c_interrupts_and_the_world_goes_on(work):
    code = f"""if True:
        import moodflock, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        world = moodflock.World.from_scene({SCENE})
        table = moodflock.__path__[0] + "/share/moodflock/data/merchant.csv"
        try:
            print(flush=True)
            {work}
        except KeyboardInterrupt:
            world.step()
            print("stopped")"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        time.sleep(0.3)
        child.send_signal(signal.SIGINT)
        assert child.communicate()[0] == b"stopped\n" and child.returncode == 0


def test_a_fork_waits_for_a_thread_that_is_stepping():
    world = World.from_scene(SCENE)
    thread = threading.Thread(target=pytest.raises, args=(ClosedError, world.step, 2**62))
    thread.start()
    while world.tick == 0:
        time.sleep(0.01)
    child = multiprocessing.get_context("fork").Process(target=world.step, daemon=True)
    child.start()
    world.close()
    child.join(60)
    assert child.exitcode == 0


def outcome(seed):
    world = World.from_scene("startle", seed=seed, settings={"groups.birds.speed": 50 + seed})
    world.step(100)
    return world.hash, float(world.scores.sum())


def step_on(world):
    world.step(3)
    return world.hash


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_sweep_in_other_processes_gives_the_same_results(method):
    threaded = World.from_scene("murmuration", threads=2)
    threaded.step()
    expected = [outcome(seed) for seed in range(100)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(outcome, range(100)) == expected
        assert pool.apply(step_on, [threaded]) == step_on(threaded)
        with pytest.raises(InvalidError, match="seed is -1"):
            pool.apply(outcome, [-1])
    assert len(set(expected)) == 100
