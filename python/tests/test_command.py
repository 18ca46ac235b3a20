"""`python -m nqueens` is the program."""

import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "nqueens"]


def run(*words, text=""):
    done = subprocess.run(
        [*COMMAND, *words], input=text, capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout


def test_arguments_input_and_exit_status():
    assert run("count", "8") == (0, "92\n")
    assert run("check", text="1 3 0 2") == (0, "valid\n")
    assert run("check", text="0 1 2 3")[0] == 1


def test_a_signal_reaches_the_program_itself():
    with subprocess.Popen([*COMMAND, "list", "20"], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline()
            child.kill()
            child.stdout.read()  # would go on for hours if a child process had been left listing
        finally:
            child.kill()
    assert child.returncode == -signal.SIGKILL
