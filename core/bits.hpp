// Sets of lines, held as bit masks.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>

namespace nqueens {

// The lowest `count` bits. Unlike (1 << count) - 1, right for the type's full width too.
template <std::unsigned_integral Mask = std::uint32_t>
constexpr Mask low_bits(int count) {
  return count >= std::numeric_limits<Mask>::digits ? ~Mask{0} : (Mask{1} << count) - 1;
}

template <std::unsigned_integral Mask>
constexpr Mask lowest_bit(Mask mask) {
  return mask & (~mask + 1);
}

template <std::unsigned_integral Mask>
constexpr bool has_bit(Mask mask, int position) {
  return (mask >> position & 1U) != 0;
}

// The lowest `width` bits in the opposite order.
constexpr std::uint32_t reverse_bits(std::uint32_t mask, int width) {
  mask = (mask & 0x55555555) << 1 | (mask >> 1 & 0x55555555);
  mask = (mask & 0x33333333) << 2 | (mask >> 2 & 0x33333333);
  mask = (mask & 0x0F0F0F0F) << 4 | (mask >> 4 & 0x0F0F0F0F);
  return static_cast<std::uint32_t>(std::uint64_t{__builtin_bswap32(mask)} << width >> 32);
}

// Moves bit i of a 16-bit mask to bit 2i: 0b1011 becomes 0b1000101.
constexpr std::uint32_t spread_bits(std::uint32_t mask) {
  mask = (mask | mask << 8) & 0x00FF00FF;
  mask = (mask | mask << 4) & 0x0F0F0F0F;
  mask = (mask | mask << 2) & 0x33333333;
  return (mask | mask << 1) & 0x55555555;
}

// The reverse of spread_bits. The odd bits are dropped.
constexpr std::uint32_t even_bits(std::uint32_t mask) {
  mask &= 0x55555555;
  mask = (mask | mask >> 1) & 0x33333333;
  mask = (mask | mask >> 2) & 0x0F0F0F0F;
  mask = (mask | mask >> 4) & 0x00FF00FF;
  return (mask | mask >> 8) & 0xFFFF;
}

// Turns the lowest `width` bits `steps` places up, where 0 <= steps <= width <= 32.
constexpr std::uint32_t rotate_bits(std::uint32_t mask, int steps, int width) {
  const std::uint64_t moved = std::uint64_t{mask} << steps;
  return static_cast<std::uint32_t>(moved | moved >> width) & low_bits(width);
}

// The positions of the set bits, lowest first: `for (int column : bits_of(mask))`.
template <std::unsigned_integral Mask>
struct SetBits {
  Mask rest;

  [[nodiscard]] constexpr SetBits begin() const { return *this; }
  [[nodiscard]] constexpr SetBits end() const { return {0}; }
  constexpr int operator*() const { return std::countr_zero(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  constexpr bool operator==(const SetBits&) const = default;
};

template <std::unsigned_integral Mask>
constexpr SetBits<Mask> bits_of(Mask mask) {
  return {mask};
}

}  // namespace nqueens
