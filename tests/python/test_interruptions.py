"""Ctrl-C, and a MemoryError at the worst moment. Each test has an interpreter of its own, to send signals to."""
from __future__ import annotations

import sys

import pytest

from oracle import run_alone

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's signals and limits")

CTRL_C = """
        import faulthandler, resource, time
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
        def with_ctrl_c(call):
            callers_clock = time.pthread_getcpuclockid(threading.get_ident())
            def press(start=time.thread_time()):
                while time.clock_gettime(callers_clock) < start + 0.005:
                    time.sleep(0.001)
                os.kill(os.getpid(), signal.SIGINT)
            thread = threading.Thread(target=press)
            try:
                thread.start()
                return call()
            except KeyboardInterrupt:
                return "interrupted"
            finally:
                thread.join()
"""


def test_a_call_is_stopped_before_it_can_fail() -> None:
    run_alone(CTRL_C + """
        pile, origins = np.zeros((100_000, 6)), np.zeros((5_000_000, 3))  # 5e9 pairs
        origins[-1] = np.nan
        world = bp.World(pile, max_pairs=2**40)
        resource.setrlimit(resource.RLIMIT_DATA, (2**32, resource.getrlimit(resource.RLIMIT_DATA)[1]))
        for call in (lambda: bp.overlaps(pile, max_pairs=2**40), lambda: bp.neighbors(pile[:, :3], 1, max_pairs=2**40),
                     world.update, lambda: world.query(pile), lambda: world.raycast_any(origins, [1, 1, 1])):
            assert with_ctrl_c(call) == "interrupted"
        world.remove(np.arange(2, len(pile)))
        assert world.update()[0].tolist() == bp.overlaps(pile[:2]).tolist() == [[0, 1]]
    """)


def test_a_search_for_the_nearest_is_stopped_long_before_its_end() -> None:
    run_alone(CTRL_C + """
        angles = np.arange(3000)
        ring = np.column_stack([np.cos(angles), np.sin(angles)])  # all tie, as seen from the centre: 3e9 distances
        faulthandler.dump_traceback_later(20, exit=True)
        assert with_ctrl_c(lambda: bp.nearest(np.zeros((10**6, 2)), 16, other=ring)) == "interrupted"
    """)


def test_a_call_goes_on_if_the_handler_raises_nothing() -> None:
    run_alone(CTRL_C + """
        pile = np.zeros((3000, 6))
        world, seen = bp.World(pile), []
        signal.signal(signal.SIGINT, lambda *_: seen.append(len(world.query(pile[0]))))
        for call in lambda: world.update()[0], lambda: bp.overlaps(pile):
            assert len(with_ctrl_c(call)) == 3000 * 2999 // 2
        assert seen == [3000, 3000]
    """)


def lose_an_update(how: str) -> None:
    run_alone(f"""
        import pickle
        world = bp.World(np.vstack([np.zeros((1500, 4)), np.full((2, 4), 5), np.full((2, 4), 7)]))
        {how}
        assert world.pair_count > 10**6
        world.remove(np.arange(2, 1501))
        for each in pickle.loads(pickle.dumps(world)), world:
            assert [events.tolist() for events in each.update()] == [[[0, 1], [1502, 1503]], []]
            assert [len(events) for events in each.update()] == [0, 0]
    """)


def test_an_interrupt_loses_no_event() -> None:
    lose_an_update("""
        signal.signal(signal.SIGPROF, signal.default_int_handler)
        try:
            signal.setitimer(signal.ITIMER_PROF, 0.001)
            world.update()
        except KeyboardInterrupt:
            pass
    """)


def test_no_memory_for_the_copy_loses_no_event() -> None:
    pytest.importorskip("_testcapi")
    lose_an_update("""
        import _testcapi
        try:
            _testcapi.set_nomemory(0, 1)  # Python's next allocation, and none of the library's
            world.update()
        except MemoryError:
            pass
    """)
