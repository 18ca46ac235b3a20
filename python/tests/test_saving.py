"""Drawing.save replaces an existing file only by a finished picture."""

import os
import stat
from pathlib import Path

import pytest
from support import output_of

import nqueens

PICTURE = nqueens.draw(nqueens.solve(8))


def test_a_write_that_fails_leaves_the_old_file():
    Path("board.svg").write_text("old")
    script = """
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        try:
            nqueens.draw(nqueens.solve(8)).save("board.svg")
        except OSError as error:
            print(error.filename)
    """
    printed = output_of(script)
    assert Path("board.svg").read_text() == "old"
    assert sorted(os.listdir()) == ["board.svg", "script.py"]
    assert printed == "board.svg"


def test_a_link_and_the_permissions_are_kept():
    Path("board.svg").write_text("old")
    Path("board.svg").chmod(0o640)
    Path("link.svg").symlink_to("board.svg")
    PICTURE.save("link.svg")
    assert Path("link.svg").is_symlink()
    assert Path("board.svg").read_text() == PICTURE.svg
    assert stat.S_IMODE(os.stat("board.svg").st_mode) == 0o640


def test_a_new_file_has_the_usual_permissions():
    PICTURE.save(b"BOARD.SVG")
    Path("usual").touch()
    assert os.stat("BOARD.SVG").st_mode == os.stat("usual").st_mode


def test_a_pipe_is_written_directly():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        PICTURE.save("pipe")
        assert reader.read() == PICTURE.svg


@pytest.mark.parametrize("name", ["q", "q.svg"])
@pytest.mark.parametrize(("lost", "encoding"), [(0, "utf-8"), (60, "utf-8"), (0, "utf-16")])
def test_a_checkpoint_is_never_replaced(name, lost, encoding):
    nqueens.count(8, checkpoint=name)
    Path(name).write_text(Path(name).read_text()[lost:], encoding)
    before = Path(name).read_bytes()
    with pytest.raises(ValueError, match="checkpoint"):
        PICTURE.save(name)
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("name", ["board.png", "board.PDF", "board.svg.gz", "board.jxl"])
def test_an_ending_of_another_format_is_refused(name):
    with pytest.raises(ValueError, match=r"\.svg"):
        PICTURE.save(name)
    assert os.listdir() == []


def test_an_error_names_the_file_that_was_asked_for():
    with pytest.raises(FileNotFoundError, match=r"'absent/board\.svg'"):
        PICTURE.save("absent/board.svg")
