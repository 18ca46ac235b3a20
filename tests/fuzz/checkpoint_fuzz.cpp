// Any bytes are read or refused without a crash, and never hide an intact record that follows them.
#include <cstdint>
#include <cstdlib>

#include "core/dfs/plan.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "parallel/checkpoint/reader.hpp"
#include "tests/support/unnamed_file.hpp"

namespace {

using namespace nqueens;
using namespace nqueens::checkpoint;

// Nothing if the text is refused, or its records disagree.
std::optional<Ledger> read(const Plan& plan, const std::string& text) {
  Ledger ledger(plan);
  try {
    const test::UnnamedFile file(text);
    Reader("input", {}, file.descriptor()).read_into(ledger, [](const Notice&) {});
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  } catch (const VerificationError&) {
    return std::nullopt;
  }
  return ledger;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto plan = dfs::make_plan(Problem::plain(6));
  static const std::string header = format_line(Header::of(*plan));
  static const std::string record =
      Seal(Header::of(*plan)).format_line({.task = 0, .value = 4, .run = 7}, plan->piece(0));
  const std::string text(data, data + size);

  if (const auto alone = read(*plan, text); alone && !alone->is_complete())
    describe_missing(*alone);
  if (const auto framed = read(*plan, header + text + record)) {
    if (!framed->has(0) || framed->record(0).value != 4) std::abort();
  }
  return 0;
}
