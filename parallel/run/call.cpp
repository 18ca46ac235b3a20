#include "parallel/run/call.hpp"

#include <ostream>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "parallel/run/crew.hpp"

namespace nqueens {

std::ostream& operator<<(std::ostream& out, const Notice& notice) { return out << notice.text; }

Call::Call(const Options& options, int n)
    : options_(options), simd_(Simd::named(options.simd)), progress_(options.progress, n) {
  if (options.threads < 0 || options.threads > max_threads) {
    throw std::invalid_argument("threads must be from 1 to " + std::to_string(max_threads) +
                                ", or 0 for all that are available, not " +
                                std::to_string(options.threads));
  }
  std::ignore = to_string(options.engine);  // refuses a value that names no engine
}

int Call::threads() { return usable_threads(options_.threads, notices()); }

Simd Call::simd() {
  if (simd_.is_scalar() && options_.simd != simd_.name) {
    if (const auto why = Simd::fallback_notice()) tell(Notice::Kind::scalar_code, *why);
  }
  return simd_;
}

void Call::tell(Notice::Kind kind, std::string text) {
  if (options_.notice && told_.insert(text).second) options_.notice({kind, std::move(text)});
}

NoticeSink Call::notices() {
  if (!options_.notice) return {};
  return [this](const Notice& notice) { tell(notice.kind, notice.text); };
}

void Call::refuse_checkpoint() const {
  if (options_.checkpoint.empty()) return;
  throw std::invalid_argument(
      "a checkpoint holds a single exact count, so this call cannot take one");
}

}  // namespace nqueens
