// One flat JSON object, as a checkpoint's lines are: its values are unsigned numbers, texts and
// arrays of 32-bit numbers. Reading into this takes half the time of building a general JSON tree,
// and a file may hold two million lines.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace nqueens::checkpoint {

class Fields {
 public:
  using Numbers = std::vector<std::uint32_t>;

  // std::monostate stands for a value of any other kind.
  using Value = std::variant<std::monostate, std::uint64_t, std::string, Numbers>;

  // Nothing unless the text is one JSON object with no object inside.
  static std::optional<Fields> parse(std::string_view text);

  [[nodiscard]] std::size_t size() const { return fields_.size(); }

  // Each gives nothing for a missing key, another type or a number out of range.
  [[nodiscard]] const std::string* text(std::string_view key) const {
    return std::get_if<std::string>(find(key));
  }

  [[nodiscard]] const Numbers* numbers(std::string_view key) const {
    return std::get_if<Numbers>(find(key));
  }

  template <typename Number>
  [[nodiscard]] std::optional<Number> number(std::string_view key) const {
    const auto* found = std::get_if<std::uint64_t>(find(key));
    if (found == nullptr || *found > std::numeric_limits<Number>::max()) return std::nullopt;
    return static_cast<Number>(*found);
  }

 private:
  class Collector;

  [[nodiscard]] const Value* find(std::string_view key) const;

  std::vector<std::pair<std::string, Value>> fields_;
};

}  // namespace nqueens::checkpoint
