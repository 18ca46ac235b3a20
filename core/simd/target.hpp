// The instruction sets that kernels are built for. Highway's own dispatch is process-wide, which a
// library must not be, so a target is a value that each call carries.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

struct Simd {
  std::string_view name = "scalar";
  std::int64_t target = 0;  // Highway's bit for it; 0 selects the plain reference code

  // What both this build and this CPU support: the fastest first, scalar last.
  static const std::vector<Simd>& available();
  static Simd best() { return available().front(); }
  static Simd scalar() { return {}; }

  // The same for a CPU that Highway describes with these bits.
  static std::vector<Simd> available_on(std::int64_t reported_targets);

  // What to tell the user if best() is scalar.
  static std::optional<std::string> fallback_notice();

  // "" and "auto" give the best. Throws std::invalid_argument, listing the available names.
  static Simd named(std::string_view name);

  [[nodiscard]] bool is_scalar() const { return target == 0; }

  friend bool operator==(const Simd&, const Simd&) = default;
};

}  // namespace nqueens
