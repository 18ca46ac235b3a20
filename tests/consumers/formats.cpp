#include <nqueens/formats.hpp>
#include <nqueens/nqueens.hpp>

int main() {
  const nqueens::Board board = nqueens::parse_board("n = 8\nqueens: b4 d5");
  return nqueens::count(board) == 2 && nqueens::draw_svg(board).starts_with("<svg") ? 0 : 1;
}
