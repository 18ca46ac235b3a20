#include <nqueens/nqueens.hpp>

namespace {

// The library's own exception types must be catchable across its boundary.
bool can_be_cancelled() {
  std::stop_source source;
  source.request_stop();
  try {
    nqueens::count(12, {.stop = source.get_token()});
  } catch (const nqueens::Cancelled&) {
    return true;
  }
  return false;
}

}  // namespace

int main() {
  const bool right =
      nqueens::count(12, {.threads = 2}) == 14200 && nqueens::solve_n_queens(6).size() == 4 &&
      nqueens::is_solution(nqueens::find_solution(100).value()) && can_be_cancelled();
  return right ? 0 : 1;
}
