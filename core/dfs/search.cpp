#include "core/dfs/search.hpp"

#include <algorithm>

#include "core/simd/self_check.hpp"
#include "core/stop.hpp"

namespace nqueens::dfs {
namespace {

// The reference for the vector search, and the fallback where there are no vectors.
class PlainSearch final : public Search {
 public:
  Count count(const Tree& tree, const Node& root, const std::stop_token& stop) override {
    Count total;
    visit(tree, root, 0, stop, [&](Tail) { total += 1; });
    return total;
  }

  void list(const Tree& tree, const Node& root, const std::stop_token& stop,
            std::vector<Tail>& tails) override {
    visit(tree, root, 0, stop, [&](Tail tail) { tails.push_back(tail); });
  }

 private:
  static constexpr int rows_between_stop_checks = 8;

  template <class Found>
  static void visit(const Tree& tree, Node node, Tail tail, const std::stop_token& stop,
                    const Found& found) {
    if (node.row == tree.n) return found(tail);
    if (tree.n - node.row >= rows_between_stop_checks) throw_if_stopped(stop);
    for (const int column : bits_of(tree.choices(node))) {
      visit(tree, node.child(column), tail << tail_bits_per_row | column, stop, found);
    }
  }
};

bool agrees_with_plain_search(Simd simd) {
  const Tree tree(Problem::plain(9));
  const auto search = make_vector_search(simd);
  std::vector<Tail> expected;
  std::vector<Tail> found;
  PlainSearch().list(tree, {}, {}, expected);
  search->list(tree, {}, {}, found);
  std::ranges::sort(found);
  return found == expected && search->count(tree, {}, {}) == expected.size();
}

}  // namespace

std::unique_ptr<Search> make_search(Simd simd) {
  if (simd.is_scalar()) return std::make_unique<PlainSearch>();
  static constinit SelfCheck check("dfs", agrees_with_plain_search);
  check.require(simd);
  return make_vector_search(simd);
}

}  // namespace nqueens::dfs
