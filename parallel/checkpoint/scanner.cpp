#include "parallel/checkpoint/scanner.hpp"

#include <string_view>

namespace nqueens::checkpoint {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();

bool is_blank(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

}  // namespace

std::optional<Stretch> Scanner::next() {
  while (input_.sgetc() != end_of_input) {
    Stretch stretch = cut();
    if (!is_blank(stretch.text)) return stretch;
  }
  return std::nullopt;
}

Stretch Scanner::cut() {
  Stretch stretch{.text = {}, .line = line_, .offset = offset_};
  while (stretch.text.size() < max_stretch) {
    const int byte = input_.sgetc();
    stretch.torn = byte == end_of_input;
    if (stretch.torn || (byte == '{' && !stretch.text.empty())) break;
    stretch.text += static_cast<char>(input_.sbumpc());
    if (byte == '\n') ++line_;
    if (byte == '\n' || byte == '}') break;
  }
  offset_ += stretch.text.size();
  return stretch;
}

}  // namespace nqueens::checkpoint
