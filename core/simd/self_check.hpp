// A miscompiled or misdetected vector target must not give a wrong count, and we cannot test every
// CPU. So each process compares a kernel with the plain code on a tiny case before trusting it.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/simd/target.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {

class SelfCheck {
 public:
  constexpr SelfCheck(std::string_view kernel, bool (*agrees)(Simd))
      : kernel_(kernel), agrees_(agrees) {}

  // Threads that arrive together each run the check, which is quicker than making them wait.
  void require(Simd simd) {
    if (simd.is_scalar() || (passed_.load() & simd.target) != 0) return;
    if (!agrees_(simd)) {
      throw VerificationError("the " + std::string(simd.name) + " " + std::string(kernel_) +
                              " kernel disagrees with the plain one on this machine; "
                              "choose another vector target");
    }
    passed_ |= simd.target;
  }

 private:
  std::string_view kernel_;
  bool (*agrees_)(Simd);
  std::atomic<std::int64_t> passed_{0};
};

}  // namespace nqueens
