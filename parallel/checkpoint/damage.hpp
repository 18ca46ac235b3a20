// The damaged lines of one file. However many there are, it keeps and tells only a screenful.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "nqueens/options.hpp"

namespace nqueens::checkpoint {

class DamageReport {
 public:
  // The cause must be a constant.
  void add(std::uint64_t line, std::string_view cause) {
    if (std::exchange(last_line_, line) == line) return;
    if (listed_.size() < most_listed) {
      listed_.emplace(line, cause);
    } else {
      ++unlisted_;
    }
  }

  [[nodiscard]] bool is_empty() const { return listed_.empty(); }

  void tell(const std::string& file, const NoticeSink& notice) const {
    for (const auto& [line, cause] : listed_) {
      notice({Notice::Kind::damage, file + " line " + std::to_string(line) +
                                        " is damaged and left out: " + std::string(cause)});
    }
    if (unlisted_ == 0) return;
    notice({Notice::Kind::damage, file + " has " + std::to_string(unlisted_) +
                                      " more damaged lines, up to line " +
                                      std::to_string(last_line_)});
  }

 private:
  static constexpr std::size_t most_listed = 20;

  std::map<std::uint64_t, std::string_view> listed_;
  std::uint64_t unlisted_ = 0;
  std::uint64_t last_line_ = 0;
};

}  // namespace nqueens::checkpoint
