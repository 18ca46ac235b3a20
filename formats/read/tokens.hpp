// The text is cut into tokens once, a line at a time, and every later stage works on those.
//
//   text:   q[1] = "3", Q..
//   kinds:  w(n) =  n , w   \n
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <utility>
#include <vector>

#include "formats/read/text.hpp"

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
  return std::ranges::all_of(text, [&](char c) { return is_one_of(c, set); });
}

constexpr bool has_any(std::string_view text, std::string_view set) {
  return std::ranges::any_of(set, [&](char c) { return text.find(c) != text.npos; });
}

// The value of a word of digits, or INT_MAX if it is larger. Any other word gives -1.
constexpr int number_in(std::string_view word) {
  std::int64_t value = word.empty() ? -1 : 0;
  for (const char c : word) {
    if (!is_digit(c)) return -1;
    value = std::min<std::int64_t>(value * 10 + (c - '0'), INT_MAX);
  }
  return static_cast<int>(value);
}

struct Token {
  // 'n'  a number            '(' and ')'  a bracket of any shape    ','   a comma, ; tab or bar
  // 'w'  any other word      '='          one of = : and ->         '\n'  the end of the line
  char kind = '\n';
  bool is_glued = false;    // to the token before it
  bool is_quoted = false;   // a quotation mark stands before it, which otherwise counts as a space
  bool is_comment = false;  // it starts one
  bool is_wrapped = false;  // it is the 3 of np.int64(3), so one more character belongs to it
  int value = -1;           // of a number
  std::string_view text = {};

  [[nodiscard]] bool is_word() const { return kind == 'n' || kind == 'w'; }
  [[nodiscard]] bool is(char sign) const { return text.size() == 1 && text[0] == sign; }
  [[nodiscard]] bool is(std::string_view lower_case) const {
    return std::ranges::equal(text, lower_case, {}, to_lower);
  }

  [[nodiscard]] bool ends_line() const { return kind == '\n' || is_comment; }
};

// A place among a line's tokens. The last has kind '\n', so a look ahead stops there at the latest.
using Cursor = const Token*;

// The token after the next ones if they have these kinds, or null. A kind before '?' may be absent.
// So "w(n,?n)" matches both queen(1,3) and queen(1 3).
inline Cursor match(Cursor token, std::string_view kinds) {
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const bool is_there = token->kind == kinds[i];
    const bool is_optional = i + 1 < kinds.size() && kinds[i + 1] == '?';
    if (!is_there && !is_optional) return nullptr;
    token += is_there ? 1 : 0;
    i += is_optional ? 1 : 0;
  }
  return token;
}

inline Cursor after_separators(Cursor token) {
  while (token->kind == ',') ++token;
  return token;
}

class Tokens {
 public:
  Tokens(ByteSource bytes, std::uint64_t max_bytes) : source_(std::move(bytes), max_bytes) {
    scan();
  }

  // The next token, which is valid until the next move. Even if the line is too long to be held
  // whole, at least 30 tokens follow it.
  [[nodiscard]] Cursor ahead() const { return &tokens_[at_]; }
  [[nodiscard]] bool is_whole_line() const { return !is_cut_; }
  [[nodiscard]] bool is_at_end() const { return has_ended_; }
  [[nodiscard]] Line line() const { return source_.line(); }

  // This line, or as much of it as is held.
  [[nodiscard]] std::string_view text() const { return text_; }

  [[noreturn]] void refuse(const std::string& cause) const { reading::refuse(line(), cause); }
  [[noreturn]] void refuse_long_line() const {
    refuse("the line is too long: a row, word, title or comment has at most " +
           std::to_string(max_line_length) + " characters");
  }

  // Moves on to a later token of this line.
  void move_to(Cursor token) {
    at_ = token - tokens_.data();
    if (is_cut_ && tokens_.size() - at_ < 32) scan();
  }
  void skip(std::size_t count = 1) { move_to(ahead() + count); }

  void next_line() {
    if (is_cut_) scan();
    if (is_cut_) refuse_long_line();
    source_.skip(text_.size());
    has_ended_ = !source_.pass_line_end();
    at_ = 0;
    scan();
  }

 private:
  // The kind of each character. In each group below, the first is the kind of the others.
  static constexpr std::array<char, 256> kinds = [] {
    std::array<char, 256> table{};
    table.fill('w');
    for (const std::string_view group : {"(([{", "))]}", "==:", ",,;|\t", "  \"'"}) {
      for (const char c : group.substr(1)) table[static_cast<unsigned char>(c)] = group[0];
    }
    return table;
  }();

  static char kind_of(char c) { return kinds[static_cast<unsigned char>(c)]; }

  // '$' starts a comment in CSPLib's files and '%' in MiniZinc's. None starts in "3,#N/A" or in
  // "https://", so a space, a closing bracket or nothing must stand before it.
  [[nodiscard]] bool starts_comment(const Token& word) const {
    const char* const start = word.text.data();
    const bool has_sign = *start == '/' ? word.text.starts_with("//") : is_one_of(*start, "#$%");
    return has_sign && (start == text_.data() || is_one_of(start[-1], " \t)]};"));
  }

  // Drops the tokens that were passed, and cuts up the rest of the line. Of a very long line it
  // takes only as much as gives plenty of tokens.
  void scan() {
    constexpr std::size_t plenty = 64;
    if (at_ > 0) {
      const Token& passed = tokens_[std::exchange(at_, 0) - 1];
      source_.skip(passed.text.data() - text_.data() + passed.text.size() +
                   (passed.is_wrapped ? 1 : 0));
    }
    for (std::size_t most = max_line_length + 1;; most *= 2) {
      text_ = source_.peek_line(most);
      is_cut_ = text_.size() == most;
      cut_up();
      if (!is_cut_) return;
      if (tokens_.size() > plenty) break;
      if (most > plenty * max_line_length) refuse_long_line();
    }
    tokens_.erase(tokens_.end() - 2);  // it may be the first half of a word
  }

  // Python prints the items of an array as np.int64(3), np.True_ or tensor(3). This makes such a
  // token the plain 3 or True. It returns where the token ends.
  static const char* unwrap(Token& token, const char* end) {
    const std::string_view word = token.text;
    const char* const next = word.data() + word.size();
    if (word == "np.True_" || word == "np.False_") {
      token.text = word.substr(3, word.size() - 4);
      token.is_wrapped = true;
      return next;
    }
    const bool wraps = word == "tensor" || word.starts_with("np.int") ||
                       word.starts_with("np.uint") || word.starts_with("np.float");
    if (!wraps || next == end || *next != '(') return next;
    const char* const closing =
        std::find_if(next + 1, end, [](char c) { return kind_of(c) != 'w'; });
    if (closing == next + 1 || closing == end || *closing != ')') return next;
    token.text = {next + 1, closing};
    token.is_wrapped = true;
    return closing + 1;
  }

  void cut_up() {
    tokens_.clear();
    const char* const end = text_.data() + text_.size();
    for (const char* next = text_.data();;) {
      Token& token = tokens_.emplace_back();
      const char* const last_end = next;
      while (next != end && kind_of(*next) == ' ') ++next;
      token.is_glued = next == last_end;
      token.is_quoted = !token.is_glued && next[-1] != ' ';
      token.text = {next, next};
      if (next == end) return;
      const char* const start = next;
      while (next != end && kind_of(*next) == 'w') ++next;
      token.kind = next == start ? kind_of(*next++) : 'w';
      token.text = {start, next};
      if (*start == 'n' || *start == 't') next = unwrap(token, end);
      token.value = number_in(token.text);
      if (token.value >= 0) token.kind = 'n';
      if (next - start == 2 && start[0] == '-' && start[1] == '>') token.kind = '=';
      token.is_comment = token.kind == 'w' && starts_comment(token);
      if (token.text.size() > max_line_length) refuse_long_line();
    }
  }

  Text source_;
  std::string_view text_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  bool is_cut_ = false;  // text_ stops before the end of the line
  bool has_ended_ = false;
};

}  // namespace nqueens::reading
