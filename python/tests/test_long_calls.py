"""Progress, and every way to stop a call that would otherwise run for hours."""

import signal
import subprocess
import threading

import pytest
from support import command, output_of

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
    ],
)
def test_a_bar_is_shown_to_its_end(call, capsys):
    eval(call + "progress=True)", dict(vars(nqueens)))
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "100%" in printed.err.split("\r")[-1]


@pytest.mark.parametrize(
    "call",
    [
        "count(26, ",
        "count(32, symmetry='half-turn', ",
        "count_by_column(26, ",
        "estimate(30, ",
        "approximate_count(100, 1000, ",
        "solve(26, uniform=True, ",
        "solution_at(26, 10**15, ",
        "solutions_array(32, limit=10**6, ",
    ],
)
def test_what_a_callback_raises_ends_the_call(call):
    def stop_soon(now):
        if now.seconds > 0.05:
            raise Enough

    with pytest.raises(Enough):
        eval(call + "progress=stop_soon)", {**vars(nqueens), "stop_soon": stop_soon})
    assert nqueens.count(12) == 14200


def test_a_callback_may_call_the_package():
    inner = []
    assert nqueens.count(15, progress=lambda _: inner.append(nqueens.count(12))) == 2279184
    assert set(inner) == {14200}


def test_timeout():
    with pytest.raises(TimeoutError):
        nqueens.count(26, timeout=0.05)


def test_ctrl_c_saves_the_checkpoint():
    script = """
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's & ignores it
        def tell(now):
            if now.fraction > 0:
                print("working", flush=True)
        try:
            nqueens.count(21, engine="dfs", checkpoint="q.ckpt", progress=tell)
        except KeyboardInterrupt:
            print("interrupted", nqueens.count(12))
    """
    with subprocess.Popen(command(script), stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0].endswith("interrupted 14200\n")
        finally:
            child.kill()
    assert 0 < nqueens.status("q.ckpt").fraction < 1


def test_ctrl_c_without_a_callback_and_an_iterator_that_goes_on():
    script = """
        import itertools, signal
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        def is_interrupted(call):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.02)
                call()
            except KeyboardInterrupt:
                return True

        assert is_interrupted(lambda: nqueens.count(26))
        assert is_interrupted(lambda: nqueens.solve(10_000_000, random=True))
        assert is_interrupted(lambda: nqueens.solve_n_queens(15))
        iterator, found = nqueens.solutions(20), []
        assert is_interrupted(lambda: found.extend(iterator))
        found.extend(itertools.islice(iterator, 100))
        print(found == list(itertools.islice(nqueens.solutions(20), len(found))))
    """
    assert output_of(script) == "True"
