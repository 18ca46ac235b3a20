"""Threads, forks and the interpreter's exit."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import TOTALS, output_of

import nqueens


def test_many_threads_at_once():
    sizes = list(range(15)) * 2
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(nqueens.count, sizes)) == TOTALS * 2
        assert list(pool.map(lambda n: len(nqueens.solutions_array(n)), range(13))) == TOTALS[:13]


def test_every_call_works_on_a_thread_with_a_small_stack():
    script = """
        import contextlib, io, os, threading
        from nqueens import *
        warnings.simplefilter("ignore", Notice)
        def call_everything():
            for engine in ("dfs", "join"):
                for n in (8, 10, 14):  # the first two run on this very thread
                    assert count(n, engine=engine, threads=1) == run_count(n, engine=engine).total
                assert count(10, engine=engine, unique=True) == 92
                assert count(Board(10, "a1"), engine=engine) == 64
            with contextlib.redirect_stderr(io.StringIO()):
                count(12, checkpoint="q", verify=True, progress=True)
            assert status("q").fraction == 1 and merge("q").total == 14200 and audit("q", sample=2)
            assert estimate(12) and approximate_count(12, 0.01) and count(12, symmetry="half-turn")
            assert count_by_column(8) == count_by_square(8)[0]
            assert len(solve_n_queens(8)) == len(solutions_array(8)) == 92
            assert check_all(solutions(8), 8) and solution_at(8, 91) == next(solutions(8, skip=91))
            puzzle = Board.parse("b4 d5", 8)
            for board, options in [(1000, {}), (1000, {"seed": 1}), (puzzle, {"uniform": True})]:
                assert is_solution(solve(board, **options))
            assert find_attack(solve(puzzle)) is None
            draw(sample(puzzle, 3), puzzle).save("a.svg")
            heat_map(count_by_square(puzzle), puzzle).save("b.svg")
            print("done")
        threading.stack_size(max(64 * 1024, os.sysconf("SC_THREAD_STACK_MIN")))
        threading.Thread(target=call_everything).start()
    """
    assert output_of(script) == "done"


def test_other_threads_run_during_a_call():
    # With this interval a thread keeps the GIL until it gives it up, so only the count can free it.
    script = """
        import sys, threading
        sys.setswitchinterval(1000)
        counting = threading.Event()
        def count():
            counting.set()
            nqueens.count(26, engine="dfs", threads=1)
        threading.Thread(target=count, daemon=True).start()
        counting.wait()
        print("running")
    """
    assert output_of(script) == "running"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_after_counting_on_many_threads(method):
    script = f"""
        import multiprocessing
        if __name__ == "__main__":
            threads = nqueens.run_count(16).threads
            still_open = nqueens.solutions(20)
            next(still_open)
            with multiprocessing.get_context({method!r}).Pool(2) as pool:
                print(pool.map(nqueens.count, [14, nqueens.Board(8, "b4,d5")]))
                print(pool.apply(nqueens.run_count, [16]).threads == threads)
                print(repr(pool.apply(nqueens.solve, [4])))
    """
    assert output_of(script) == "[365596, 2]\nTrue\n(1, 3, 0, 2)"


def test_a_forked_child_goes_on_with_an_iterator():
    script = """
        import os
        iterator = nqueens.solutions(13)
        next(iterator)
        child = os.fork()
        if child:
            assert os.waitpid(child, 0)[1] == 0
        print(sum(1 for _ in iterator))
    """
    assert output_of(script) == "73711\n73711"


def test_a_fork_while_another_thread_is_inside_an_iterator():
    script = """
        import os, threading
        iterator = nqueens.solutions(13)
        inside, forked = threading.Event(), threading.Event()
        def pause_in_the_search(frame, event, argument):
            if frame.f_code.co_name == "batch":
                inside.set()
                forked.wait()
        threading.settrace(pause_in_the_search)
        threading.Thread(target=next, args=[iterator]).start()
        inside.wait()
        child = os.fork()
        if not child:
            signal.alarm(100)  # so that a hung child does not outlive the test
            print(sum(1 for _ in iterator), flush=True)
            os._exit(0)
        forked.set()
        assert os.waitpid(child, 0)[1] == 0
    """
    assert output_of(script) == "73712"


def test_a_fork_while_another_thread_draws_a_bar():
    script = """
        import io, os, sys, threading
        drawing, forked = threading.Event(), threading.Event()
        class SlowScreen(io.StringIO):
            def write(self, text):
                drawing.set()
                forked.wait()
        sys.stderr = SlowScreen()
        thread = threading.Thread(target=nqueens.count, args=[8], kwargs={"progress": True})
        thread.start()
        drawing.wait()
        child = os.fork()
        if not child:
            signal.alarm(100)
            sys.stderr = io.StringIO()
            print(nqueens.count(8, progress=True), flush=True)
            os._exit(0)
        forked.set()
        thread.join()
        assert os.waitpid(child, 0)[1] == 0
    """
    assert output_of(script) == "92"


def test_a_fork_during_another_threads_count():
    script = """
        import os, threading, warnings
        warnings.simplefilter("ignore")  # of forking with threads, and of the child's single one
        working = threading.Event()
        options = {"engine": "dfs", "progress": lambda now: now.fraction > 0 and working.set()}
        threading.Thread(target=nqueens.count, args=[21], kwargs=options, daemon=True).start()
        working.wait()
        child = os.fork()
        if child:
            assert os.waitpid(child, 0)[1] == 0
        print(nqueens.count(14))
    """
    assert output_of(script) == "365596\n365596"


def test_a_forked_pool_does_not_keep_the_checkpoint_locked():
    script = """
        import multiprocessing, threading
        warnings.simplefilter("ignore", nqueens.Notice)
        pools, stop = [], threading.Event()
        def fork_and_stop(now):
            if now.fraction > 0:
                pools.append(multiprocessing.get_context("fork").Pool(1))
                stop.set()
        for turn in range(2):
            stop.clear()
            try:
                nqueens.count(22, engine="dfs", checkpoint="q", progress=fork_and_stop, stop=stop)
            except nqueens.Cancelled:
                print("stopped")
        for pool in pools:
            pool.terminate()
    """
    assert output_of(script) == "stopped\nstopped"


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="needs Linux's list of threads")
def test_idle_and_abandoned_iterators_hold_no_thread():
    script = """
        import os, time
        kept = [nqueens.solutions(20) for _ in range(5)]
        for iterator in kept:
            next(iterator), next(iterator), next(nqueens.solutions(18))
        while len(os.listdir("/proc/self/task")) > 1:  # a joined thread is listed for a moment
            time.sleep(0.01)
        print("alone")
    """
    assert output_of(script) == "alone"


def test_exit_while_daemon_threads_are_at_work():
    script = """
        import sys, threading, time, types
        class SlowToGo:  # lets the threads wake while the interpreter shuts down
            def __del__(self, sleep=time.sleep):
                sleep(0.3)
        sys.modules["lingering"] = types.ModuleType("lingering")
        sys.modules["lingering"].value = SlowToGo()
        for work in (lambda: nqueens.count(24), lambda: sum(1 for _ in nqueens.solutions(30))):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.1)
        print("leaving")
    """
    assert output_of(script) == "leaving"
