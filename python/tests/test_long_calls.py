"""Progress, and every way to stop a call that would otherwise run for hours."""

import itertools
import signal
import subprocess
import sys
import threading

import pytest
from support import command, output_of, plain_solutions

import nqueens


class Enough(Exception):
    pass


def test_progress_reaches_the_callers_thread():
    seen = []
    nqueens.count(17, progress=lambda now: seen.append((now, threading.current_thread())))
    assert {thread for _, thread in seen} == {threading.current_thread()}
    fractions = [now.fraction for now, _ in seen if now.stage == "counting"]
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)


@pytest.mark.parametrize(
    "call",
    [
        "count(8, ",
        "count(12, symmetry='half-turn', ",
        "count_by_column(12, ",
        "approximate_count(12, 0.01, ",
        "solve(12, ",
        "solve(12, uniform=True, ",
        "solve(Board(12, 'a2'), ",
        "solution_at(12, 5000, ",
        "solutions_array(12, ",
        "solve_n_queens(6, ",
        "check_all([], 6, ",
    ],
)
def test_a_bar_is_shown_to_its_end(call, capsys):
    make(call, progress=True)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "100%" in printed.err.split("\r")[-1]


ENDLESS_CALLS = [
    "count(24, ",
    "run_count(26, engine='dfs', ",
    "count(32, symmetry='half-turn', ",
    "count_by_column(26, engine='dfs', ",
    "count_by_square(26, engine='dfs', ",
    "sample(26, 10, engine='dfs', ",
    "estimate(30, engine='dfs', ",
    "approximate_count(100, 1000, ",
    "solve(26, uniform=True, engine='dfs', ",
    "solution_at(26, 10**15, engine='dfs', ",
    "solutions_array(32, limit=10**6, ",
    "check_all(repeat((1, 3, 0, 2)), 4, ",
]


def make(call, **options):
    return eval(call + "**options)", {**vars(nqueens), "repeat": itertools.repeat}, locals())


@pytest.mark.parametrize("call", ENDLESS_CALLS)
def test_what_a_callback_raises_ends_the_call(call):
    def stop_soon(now):
        if now.seconds > 0.05:
            raise Enough

    with pytest.raises(Enough):
        make(call, progress=stop_soon)
    assert nqueens.count(12) == 14200


@pytest.mark.parametrize("call", ENDLESS_CALLS)
def test_another_thread_stops_a_call(call):
    stop = threading.Event()
    timer = threading.Timer(0.02, stop.set)
    timer.start()
    with pytest.raises(nqueens.Cancelled):
        make(call, stop=stop)
    timer.join()


@pytest.mark.parametrize(
    "call",
    ["count(8, ", "solve(8, ", "solve_n_queens(8, ", "status('q', ", "merge('q', ", "audit('q', "],
)
def test_even_a_short_call_obeys_its_stop_event(call):
    nqueens.count(8, checkpoint="q")
    stop = threading.Event()
    assert make(call, stop=stop)
    stop.set()
    with pytest.raises(nqueens.Cancelled):
        make(call, stop=stop)


def test_a_stopped_count_saves_its_checkpoint():
    stop = threading.Event()
    with pytest.raises(nqueens.Cancelled):
        nqueens.count(
            22,
            engine="dfs",
            checkpoint="q",
            stop=stop,
            progress=lambda now: now.fraction > 0 and stop.set(),
        )
    assert 0 < nqueens.status("q").fraction < 1


def test_a_stopped_iterator_goes_on_once_the_event_is_cleared():
    stop = threading.Event()
    iterator = nqueens.solutions(8, stop=stop)
    for expected in plain_solutions(8):
        stop.set()
        with pytest.raises(nqueens.Cancelled):
            next(iterator)
        stop.clear()
        assert next(iterator) == expected
    assert list(iterator) == []


def test_a_callback_may_call_the_package():
    inner = []
    assert nqueens.count(15, progress=lambda _: inner.append(nqueens.count(12))) == 2279184
    assert set(inner) == {14200}


def test_timeout():
    with pytest.raises(TimeoutError):
        nqueens.count(26, engine="dfs", timeout=0.05)


def test_ctrl_c_saves_the_checkpoint():
    script = """
        def tell(now):
            if now.fraction > 0:
                print("working", flush=True)
        try:
            nqueens.count(22, engine="dfs", checkpoint="q.ckpt", progress=tell)
        except KeyboardInterrupt:
            print("interrupted", nqueens.count(12))
    """
    with subprocess.Popen(command(script), stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=300)[0].endswith("interrupted 14200\n")
        finally:
            child.kill()
    assert 0 < nqueens.status("q.ckpt").fraction < 1


INTERRUPTING = """
        import itertools
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        def interrupt(call, after):
            try:
                signal.setitimer(signal.ITIMER_REAL, after)
                call()
            except KeyboardInterrupt:
                return
            raise AssertionError("the call ended by itself")
"""


def test_ctrl_c_without_a_callback():
    script = """
        interrupt(lambda: nqueens.count(26, engine="dfs"), 0.02)
        interrupt(lambda: nqueens.solve(10_000_000, random=True), 0.02)
        interrupt(lambda: nqueens.solve_n_queens(15), 0.02)
        print(nqueens.count(12))
    """
    assert output_of(INTERRUPTING + script) == "14200"


def test_an_interrupted_iterator_goes_on_exactly_where_it_was():
    script = """
        iterator, found = nqueens.solutions(17), []
        def loop():
            for solution in iterator:
                found.append(solution)

        for turn in range(200):
            if turn % 20 == 0:  # a short interval alone would never let a search finish
                found.extend(itertools.islice(iterator, 3000))
            interrupt(loop, 1e-5 * (1 + turn % 7))
        found.extend(itertools.islice(iterator, 100))
        print(found == list(itertools.islice(nqueens.solutions(17), len(found))))
    """
    assert output_of(INTERRUPTING + script) == "True"


def test_no_python_code_runs_between_taking_a_solution_and_returning_it():
    # A signal handler can raise wherever Python code runs. This raises at each such place in turn.
    def interrupt_once(frame, event, argument):
        frame.f_trace_opcodes = True
        if frame.f_code.co_name in ("__next__", "_refill") and next(countdown) == 0:
            raise Enough
        return interrupt_once

    expected = list(plain_solutions(6))
    for place in itertools.count():
        iterator, found, countdown = nqueens.solutions(6), [], itertools.count(place, -1)
        sys.settrace(interrupt_once)
        try:
            found.extend(iterator)
            break
        except Enough:
            found.extend(iterator)
        finally:
            sys.settrace(None)
            assert found == expected
    assert place > 0


def test_a_bar_leaves_the_process_as_it_was():
    script = """
        import contextlib, io, multiprocessing, threading
        with contextlib.redirect_stderr(io.StringIO()) as bar:
            nqueens.count(8, progress=True)
        multiprocessing.set_start_method("spawn")
        import tqdm
        print("100%" in bar.getvalue(), threading.active_count(), tqdm.tqdm.monitor_interval > 0)
    """
    assert output_of(script) == "True 1 True"
