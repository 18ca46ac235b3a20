import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from support import DATA, random_puzzles

import nqueens
from nqueens import Board


def test_parse_uses_every_square_or_refuses():
    assert Board.parse("n = 8\nqueens: b4 d5\nblocked: e8") == Board(8, "b4,d5", "e8")
    assert Board.parse("(5, 2)", 8, notation="pairs-from-1") == Board(8, "b4")
    with pytest.raises(ValueError, match="line 3"):
        Board.parse("n = 8\nb4 d5\nand maybe e8")


def test_ways_to_give_squares():
    expected = Board(8, queens=[(3, 3), (4, 1)])
    for queens in ("b4,d5", ["d5", "b4"], {(4, 1), (3, 3)}, np.array([[3, 3], [4, 1]])):
        assert Board(np.int8(8), queens) == expected
    assert len({expected, Board(8, "b4 d5"), Board(8, blocked="b4 d5"), Board(9, "b4 d5")}) == 3


def test_adding_and_removing_a_queen_keeps_the_rest():
    rest = {"blocked": "a1", "blocked_diagonals": [("c3", "falling")]}
    board = Board(8, "b4,d5", **rest)
    assert board.without_queen("d5") == Board(8, "b4", **rest) != board
    assert board.without_queen((3, 3)).with_queen("d5") == board.without_queen("h8") == board
    with pytest.raises(ValueError, match="row"):
        board.without_queen((8, 0))


def test_diagonals():
    rising = Board(4, blocked_diagonals=[((1, 1), "rising")])
    assert (rising.blocked, rising.blocked_diagonals) == ((), (((0, 2), "rising"),))
    assert len({rising, Board(4, blocked=[(0, 2), (1, 1), (2, 0)])}) == 1
    large = Board(1_000_000, blocked_diagonals=[((5, 7), "falling")])
    assert large.blocked_diagonals == (((0, 2), "falling"),)
    assert large.is_blocked((100, 102))
    assert not large.is_blocked((102, 100))


@pytest.mark.parametrize(
    "text",
    [
        ".Q..\r\n...Q\r\nQ...\r\n..Q.\r\n",
        "1 3 0 2",
        "b4 d3 a2 c1",
        "['.Q..', '...Q', 'Q...', '..Q.']",
        "·♛··\n···♛\n♛···\n··♛·",
        "1 3 0 2\n".encode("utf-16"),
        [".Q..\n", "...Q\n", "Q...\n", "..Q.\n"],
    ],
)
def test_notations(text):
    assert Board.parse(text) == Board(4, queens=enumerate([1, 3, 0, 2]))


def test_files():
    for name in ("nauck.txt", "nauck.param"):
        assert nqueens.count(Board.read(DATA / "boards" / name)) == 2
    with pytest.raises(ValueError, match=r"nauck\.txt"):
        Board.read(DATA / "boards" / "nauck.txt", n=9)
    with pytest.raises(FileNotFoundError):
        Board.read("absent.txt")


def test_a_long_text():
    solution = nqueens.solve(20_000)
    assert Board.parse(" ".join(map(str, solution))).queens == tuple(enumerate(solution))


def test_a_board_survives_printing_and_pickling():
    boards = [board for board, _ in random_puzzles(20)]
    for board in boards:
        if not set(board.queens) & set(board.blocked):
            assert Board.parse(str(board)) == board
    large = Board(500, [(1, 2)], [(3, 4)], [((9, 9), "rising")])
    for board in [*boards, large, Board(0)]:
        assert eval(repr(board)) == pickle.loads(pickle.dumps(board)) == board
    assert str(large) == repr(large)
    assert str(Board(2000, enumerate(range(2000)))) == "Board(2000, queens=<2000 of them>)"


def pieces(svg):
    uses = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}use")
    return sorted(
        (use.get("{http://www.w3.org/1999/xlink}href"), int(use.get("y")), int(use.get("x")))
        for use in uses
        if use.get("x")
    )


def test_drawings(tmp_path):
    board = Board(4, queens=[(0, 1)], blocked=[(3, 0)])
    marks = [("#blocked", 3, 0), ("#fixed", 0, 1)]
    others = [("#queen", 1, 3), ("#queen", 2, 0), ("#queen", 3, 2)]
    solution = nqueens.solve(board)
    assert pieces(board._repr_svg_()) == pieces(nqueens.draw(board).svg) == marks
    assert pieces(solution._repr_svg_()) == [("#queen", 0, 1), *others]
    for form in (solution, solution.rows(), [solution], nqueens.solutions_array(board)):
        assert pieces(nqueens.draw(form, board)._repr_svg_()) == marks + others
    nqueens.draw(board).save(tmp_path / "board.svg")
    assert pieces((tmp_path / "board.svg").read_text()) == marks
    assert Board(5000)._repr_svg_() is nqueens.solve(5000)._repr_svg_() is None


def test_a_heat_map_shows_each_count():
    counts = [[2**100, 1], [20, 300]]
    text = "".join(ElementTree.fromstring(nqueens.heat_map(counts).svg).itertext())
    assert str(2**100) in text
    assert "300" in text
    board = Board(5, queens=[(0, 1)])
    counts = nqueens.count_by_square(board)
    assert nqueens.heat_map(np.array(counts), board) == nqueens.heat_map(counts, board)
    assert nqueens.heat_map(counts, board) != nqueens.heat_map(counts)
