#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "nqueens/config.h"

namespace nqueens {

/// An exact unsigned 128-bit integer: the number of solutions passes 2^64 at n = 29.
/// It compares with built-in integers and prints with `<<` and `to_string`. Its arithmetic wraps
/// as a built-in unsigned integer's does.
class Count {
 public:
  constexpr Count() noexcept = default;
  constexpr Count(std::uint64_t value) noexcept : low_(value) {}  // NOLINT(*-explicit-*)
  constexpr Count(std::uint64_t high, std::uint64_t low) noexcept : high_(high), low_(low) {}

  [[nodiscard]] constexpr std::uint64_t high() const noexcept { return high_; }
  [[nodiscard]] constexpr std::uint64_t low() const noexcept { return low_; }

  /// Rounds above 2^53.
  explicit constexpr operator double() const noexcept {
    return static_cast<double>(high_) * 0x1p64 + static_cast<double>(low_);
  }

  /// As in `static_cast<std::uint64_t>(count)`. Throws std::overflow_error if the value does not
  /// fit.
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool> && sizeof(Integer) <= sizeof(std::uint64_t))
  explicit constexpr operator Integer() const {
    if (high_ != 0 || low_ > static_cast<std::uint64_t>(std::numeric_limits<Integer>::max())) {
      throw std::overflow_error("the count is too large for this integer type");
    }
    return static_cast<Integer>(low_);
  }

  constexpr Count& operator+=(Count other) noexcept {
    low_ += other.low_;
    high_ += other.high_ + (low_ < other.low_ ? 1 : 0);
    return *this;
  }

  constexpr Count& operator-=(Count other) noexcept {
    high_ -= other.high_ + (low_ < other.low_ ? 1 : 0);
    low_ -= other.low_;
    return *this;
  }

  NQUEENS_API Count& operator*=(Count other) noexcept;

  /// Both throw std::invalid_argument if `other` is 0.
  NQUEENS_API Count& operator/=(Count other);
  NQUEENS_API Count& operator%=(Count other);

  friend constexpr Count operator+(Count left, Count right) noexcept { return left += right; }
  friend constexpr Count operator-(Count left, Count right) noexcept { return left -= right; }
  friend Count operator*(Count left, Count right) noexcept { return left *= right; }
  friend Count operator/(Count left, Count right) { return left /= right; }
  friend Count operator%(Count left, Count right) { return left %= right; }

  // `count * 0.5` would multiply by 0. Write `to_double(count) * 0.5`.
  template <std::floating_point Real>
  Count& operator*=(Real) = delete;
  template <std::floating_point Real>
  Count& operator/=(Real) = delete;
  template <std::floating_point Real>
  friend Count operator*(Count, Real) = delete;
  template <std::floating_point Real>
  friend Count operator*(Real, Count) = delete;
  template <std::floating_point Real>
  friend Count operator/(Count, Real) = delete;
  template <std::floating_point Real>
  friend Count operator/(Real, Count) = delete;

  friend constexpr bool operator==(const Count&, const Count&) noexcept = default;
  friend constexpr std::strong_ordering operator<=>(const Count&, const Count&) noexcept = default;

  template <std::signed_integral Integer>
  friend constexpr std::strong_ordering operator<=>(const Count& left, Integer right) noexcept {
    if (right < 0) return std::strong_ordering::greater;
    return left <=> Count(static_cast<std::uint64_t>(right));
  }

  template <std::signed_integral Integer>
  friend constexpr bool operator==(const Count& left, Integer right) noexcept {
    return std::is_eq(left <=> right);
  }

 private:
  std::uint64_t high_ = 0;  // first, so that the default ordering is the numeric one
  std::uint64_t low_ = 0;
};

/// Rounds above 2^53.
constexpr double to_double(Count count) noexcept { return static_cast<double>(count); }

/// Nothing unless the text is decimal digits alone and fits 128 bits.
NQUEENS_API std::optional<Count> parse_count(std::string_view text);

/// The decimal digits, without separators.
NQUEENS_API std::string to_string(Count count);
NQUEENS_API std::ostream& operator<<(std::ostream& out, Count count);

}  // namespace nqueens
