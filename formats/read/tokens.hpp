// The text is cut into tokens once, a line at a time, and every reader works on those.
//
//   text:   q[1] = "3", Q..
//   kinds:  w(n) =  n , w   \n
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/read/text_source.hpp"

namespace nqueens::reading {

// Only lists, whose tokens are read one by one, may be longer.
inline constexpr std::size_t max_line_length = 1 << 16;

// <cctype> would depend on the host's locale.
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// The sets are short and this is called for each square, so a loop beats a call of memchr.
constexpr bool is_one_of(char c, std::string_view set) {
  bool found = false;
  for (const char member : set) found |= c == member;
  return found;
}

constexpr bool is_made_of(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == text.npos;
}

// The value of a word of digits, or INT_MAX if it is larger. Any other word gives -1.
int number_in(std::string_view word);

struct Token {
  // 'n' a number, 'w' any other word, '(' and ')' brackets of any shape, '=' that or a colon,
  // ',' a comma, semicolon, tab or bar, and '\n' the end of the line.
  char kind = '\n';
  bool is_glued = false;  // to the token before it
  int quotes = 0;         // quotation marks since that token; most readers take them for spaces
  int value = -1;         // of a number
  std::string_view text = {};

  [[nodiscard]] bool is_word() const { return kind == 'n' || kind == 'w'; }
  [[nodiscard]] bool is(std::string_view lower_case) const;
  [[nodiscard]] bool starts_with(std::string_view lower_case) const;

  // '$' starts a comment in CSPLib's files and '%' in MiniZinc's.
  [[nodiscard]] bool is_comment() const {
    return kind == 'w' && (is_one_of(text[0], "#$%") || text.starts_with("//"));
  }
  [[nodiscard]] bool ends_line() const { return kind == '\n' || is_comment(); }
};

// A place among a line's tokens. The last has kind '\n', so a look ahead stops there at the latest.
using Cursor = const Token*;

// Whether the next tokens have these kinds: "w(n,n)" matches queen(1,3).
inline bool matches(Cursor token, std::string_view kinds) {
  for (const char kind : kinds) {
    if ((token++)->kind != kind) return false;
  }
  return true;
}

inline Cursor after_separators(Cursor token) {
  while (token->kind == ',') ++token;
  return token;
}

class Tokens {
 public:
  explicit Tokens(TextSource& source) : source_(source) { scan(); }

  // Valid until the next move. Of a line that is too long to hold, at least a dozen tokens.
  [[nodiscard]] Cursor ahead() const { return &tokens_[at_]; }
  [[nodiscard]] bool is_whole_line() const { return !is_cut_; }
  [[nodiscard]] bool is_at_end() const { return has_ended_; }

  [[nodiscard]] std::string_view rest_of_line() const {
    return text_.substr(ahead()->text.data() - text_.data());
  }
  [[nodiscard]] std::string shown() const { return excerpt(rest_of_line()); }

  // Within the line.
  void move_to(Cursor token) {
    at_ = token - tokens_.data();
    if (is_cut_ && tokens_.size() - at_ < 14) scan();
  }
  void skip() { move_to(ahead() + 1); }

  // Passes one quotation mark, if one stands next.
  bool take_quote() { return tokens_[at_].quotes > 0 && tokens_[at_].quotes-- > 0; }

  // Passes the rest of this line, which must not be too long.
  void next_line();

 private:
  void scan();
  void cut_up(std::string_view text);

  TextSource& source_;
  std::string_view text_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  bool is_cut_ = false;
  bool has_ended_ = false;
};

}  // namespace nqueens::reading
