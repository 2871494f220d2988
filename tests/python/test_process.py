"""Threads, finalisers, forks, closing, the interpreter's exit and the end of memory."""
from __future__ import annotations

import contextlib
import copy
import gc
import os
import sys
import sysconfig
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest

import broadphase as bp
from oracle import assert_pairs, random_boxes, run_alone

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")


def test_threads_search_at_once() -> None:
    scenes = [random_boxes(seed, 3000) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(bp.overlaps, scenes * 5))
    for boxes, pairs in zip(scenes * 5, found):
        assert_pairs(pairs, bp.overlaps(boxes))


def test_threads_share_a_world() -> None:
    boxes = random_boxes(1, 2000)
    world = bp.World(boxes)

    def edit(part: int) -> int:
        ids, balance = np.arange(part, 2000, 4), 0
        for _ in range(15):
            world.remove(ids)
            world.trim()
            world.add(ids, boxes[ids])
            begun, ended = world.update()
            balance += len(begun) - len(ended)
            assert [0, part] in world.query(boxes[ids]).tolist()
        return balance

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(edit, range(4))) == len(bp.overlaps(boxes))
    assert_pairs(world.pairs(), bp.overlaps(boxes))


def test_a_call_between_any_two_lines_is_safe() -> None:
    """Does what a finaliser or a signal handler may: calls the object that its own thread is using."""
    boxes = random_boxes(2, 300)
    expected, table = bp.overlaps(boxes), bp.overlaps(boxes, boxes)
    world = bp.World(boxes)
    interruptions = []

    def interrupt(frame: Any, event: str, argument: object) -> Any:
        if frame.f_globals["__name__"].startswith("broadphase"):
            world.add(999, np.full((1, 6), -9))
            world.remove(999)
            world.trim()
            interruptions.append(len(world.query(boxes[:9])) + len(bp.overlaps(boxes[:50])))
            return interrupt
        return None

    previous = sys.gettrace()
    sys.settrace(interrupt)
    try:
        rows = boxes.tolist()  # these go through Python code in the middle of the call
        found = world.update()[0], world.pairs(), bp.overlaps(rows), world.query(rows)
    finally:
        sys.settrace(previous)
    assert len(interruptions) > 50
    for pairs, right in zip(found, (expected, expected, expected, table)):
        assert_pairs(pairs, right)


def test_a_finaliser_in_a_cycle_can_use_its_world() -> None:
    outcomes = []

    class Owner:
        def __init__(self, world: bp.World) -> None:
            self.world, self.cycle = world, self

        def __del__(self) -> None:
            outcomes.append(len(self.world.update()[0]))

    Owner(bp.World(np.zeros((2, 6)), threads=2))
    gc.collect()
    assert outcomes == [1]


class Meddler:
    """An array-like that calls something while it is read."""

    def __init__(self, meddle: Any, rows: Any) -> None:
        self.meddle, self.rows = meddle, rows

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        self.meddle()
        return np.array(self.rows)


def test_an_argument_may_close_or_fill_the_world() -> None:
    world = bp.World(np.zeros((2, 6)))
    assert world.query(Meddler(world.close, [0, 0, 0])).tolist() == [[0, 0], [0, 1]]
    empty = bp.World()
    with pytest.raises(ValueError, match="other dimensions"):
        empty.raycast([0, 0], Meddler(lambda: empty.add(0, [0, 0, 0]), [1, 0]))


@pytest.mark.skipif(sys.platform != "linux", reason="it counts the process's threads")
def test_close_and_release_end_threads() -> None:
    run_alone("""
        import time
        def wait_for(count):
            while len(os.listdir("/proc/self/task")) != count:
                time.sleep(0.001)
        before = len(os.listdir("/proc/self/task"))
        with bp.World(threads=3) as world, bp.Sweep(threads=3) as sweep, bp.OctGrid(threads=3) as grid:
            bp.overlaps([], threads=3)
            wait_for(before + 8)
        wait_for(before + 2)
        bp.release()
        wait_for(before)
    """)


def test_a_closed_object_refuses_calls() -> None:
    with bp.World() as world, bp.Sweep() as sweep, bp.OctGrid() as grid:
        world.close()
    for call in world.update, world.__len__, lambda: sweep.find([]), grid.reset:
        with pytest.raises(RuntimeError, match="closed"):
            call()
    assert "closed" in repr(world)


def test_calls_keep_no_references() -> None:
    boxes = np.zeros((50, 12))[:, ::2]
    world, filters = bp.World(boxes), bp.Filters(scene=np.zeros(50, np.int8))

    def work() -> None:
        world.move(np.arange(50), boxes)
        world.update(), world.query(boxes[:2].tolist()), world.raycast(boxes[:, :3], (1, 0, 0), normals=True)
        world.filters(), world.boxes(), copy.copy(world), bp.overlaps(boxes, filters=filters), bp.nearest(boxes[:, :3])
        bp.neighbor_lists(boxes[:9, :3], 1), bp.mesh_candidates(boxes[:, :3], None, [[0, 1, 2]])
        with contextlib.suppress(ValueError):
            world.nearest([[0, 0, np.nan]], 1000)

    tracemalloc.start()
    sizes = []
    for _ in range(4):
        for _ in range(20):
            work()
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert np.diff(sizes).min() < 20 * 16  # a leak grows in every round, and a cache only in some


def test_a_failed_stream_holds_no_input() -> None:
    boxes = np.full((100_000, 6), np.nan)
    gc.disable()
    tracemalloc.start()
    try:
        with contextlib.suppress(ValueError):
            list(bp.iter_overlaps(boxes))
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept < boxes.nbytes / 20 < boxes.nbytes < peak


def test_results_outlive_what_made_them() -> None:
    world = bp.World(np.zeros((2, 6)))
    results = [world.update()[0], world.pairs(), bp.overlaps(np.zeros((2, 4)))]
    del world
    bp.overlaps(random_boxes(3, 1000))
    assert [pairs.tolist() for pairs in results] == [[[0, 1]]] * 3


def test_only_a_world_can_be_copied() -> None:
    for stateful in (bp.Sweep(), bp.OctGrid()):
        with pytest.raises(TypeError, match="only a World"):
            copy.deepcopy(stateful)


def test_a_dropped_stream_stops() -> None:
    before = set(threading.enumerate())
    stream = bp.iter_overlaps(np.zeros((200_000, 4)), chunk_size=10)  # 2e10 pairs
    assert len(next(stream)) == 10
    worker, = set(threading.enumerate()) - before
    del stream
    worker.join(60)
    assert not worker.is_alive()


@pytest.mark.skipif(bool(sysconfig.get_config_var("Py_GIL_DISABLED")), reason="there is no GIL")
def test_the_gil_is_released() -> None:
    run_alone("""
        import sys
        sys.setswitchinterval(1000)  # so this thread goes on only when the other lets go
        world = bp.World(np.random.default_rng(0).random((100_000, 3))[:, [0, 1, 2, 0, 1, 2]])
        done = []
        thread = threading.Thread(target=lambda: done.append([world.update() for _ in range(100)]))
        thread.start()
        assert not done
        thread.join()
    """)


def test_exit_with_everything_in_use() -> None:
    run_alone("""
        boxes = np.zeros((1000, 6))
        world = bp.World(boxes, threads=2)
        stream = bp.iter_overlaps(boxes, chunk_size=5, threads=2)
        next(stream)
        def spin():
            while True:
                world.query(boxes)
                bp.overlaps(boxes, threads=2)
        threading.Thread(target=spin, daemon=True).start()
        world.update()
    """)


@needs_fork
def test_fork_while_another_thread_is_inside() -> None:
    run_alone("""
        low = np.random.default_rng(0).random((40_000, 3))
        boxes, ids = np.hstack([low, low + 0.01]).astype(np.float32), np.arange(len(low))
        expected = bp.overlaps(boxes, threads=2)
        world = bp.World(boxes, threads=2)
        stop = threading.Event()
        def spin():
            while not stop.is_set():
                world.move(ids, np.roll(world.boxes(), 1, axis=0))
                world.update()
                bp.overlaps(boxes, threads=2)
        thread = threading.Thread(target=spin)
        thread.start()
        for _ in range(5):
            if os.fork() == 0:
                world.move(ids, boxes)
                world.update()
                right = all(np.array_equal(pairs, expected) for pairs in (world.pairs(), bp.overlaps(boxes, threads=2)))
                del world
                os._exit(0 if right else 1)
            status = os.wait()[1]
            if status:
                break
        stop.set()
        thread.join()
        assert status == 0
    """)


@needs_fork
def test_a_stream_does_not_hang_after_a_fork() -> None:
    run_alone("""
        stream = bp.iter_overlaps(np.zeros((5, 4)), chunk_size=1)
        next(stream)
        if os.fork() == 0:
            try:
                next(stream)
            except RuntimeError:
                os._exit(0)
            os._exit(1)
        assert os.wait()[1] == 0 and len(list(stream)) == 9
    """)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_no_memory() -> None:
    run_alone("""
        import resource
        boxes = np.zeros((15_000, 6))
        world = bp.World(boxes)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 2**26, resource.getrlimit(resource.RLIMIT_AS)[1]))
        for call in (lambda: bp.overlaps(boxes), lambda: bp.neighbors(boxes[:, :3], 1), world.update):
            try:
                call()
            except MemoryError as error:
                assert not isinstance(error, bp.TooManyPairsError)
            else:
                raise AssertionError("there was memory")
        world.remove(np.arange(2, len(boxes)))
        assert world.update()[0].tolist() == bp.overlaps(boxes[:2]).tolist() == [[0, 1]]
    """)
