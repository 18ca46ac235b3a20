#include "formats/read/tokens.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <string>

namespace nqueens::reading {
namespace {

constexpr std::array<char, 256> kind_of_character = [] {
  std::array<char, 256> kinds{};
  kinds.fill('w');
  for (const std::string_view group :
       {"n0123456789", "(([{", "))]}", "==:", ",,;|\t", "\"\"'", "  "}) {
    for (const char c : group.substr(1)) kinds[static_cast<unsigned char>(c)] = group[0];
  }
  return kinds;
}();

char kind_of(char c) { return kind_of_character[static_cast<unsigned char>(c)]; }

std::int64_t with_digit(std::int64_t value, char digit) {
  return std::min<std::int64_t>(value * 10 + (digit - '0'), INT_MAX);
}

[[noreturn]] void refuse_long_line(const TextSource& source) {
  source.refuse("the line is too long: a row, word, title or comment has at most " +
                std::to_string(max_line_length) + " characters");
}

}  // namespace

int number_in(std::string_view word) {
  std::int64_t value = word.empty() ? -1 : 0;
  for (const char c : word) {
    if (!is_digit(c)) return -1;
    value = with_digit(value, c);
  }
  return static_cast<int>(value);
}

bool Token::starts_with(std::string_view lower_case) const {
  return std::ranges::equal(text.substr(0, lower_case.size()), lower_case, {}, to_lower);
}

bool Token::is(std::string_view lower_case) const {
  return text.size() == lower_case.size() && starts_with(lower_case);
}

void Tokens::next_line() {
  if (is_cut_) scan();
  if (is_cut_ || rest_of_line().size() > max_line_length) refuse_long_line(source_);
  source_.skip(text_.size());
  has_ended_ = !source_.pass_line_end();
  at_ = 0;
  scan();
}

// Drops the tokens that were passed, and looks as far along the line as gives plenty of new ones.
void Tokens::scan() {
  constexpr std::size_t plenty = 64;
  if (at_ > 0) {
    const std::string_view passed = tokens_[at_ - 1].text;
    source_.skip(passed.data() + passed.size() - text_.data());
  }
  at_ = 0;
  for (std::size_t most = max_line_length + 1;; most *= 2) {
    text_ = source_.peek_line(most);
    is_cut_ = text_.size() == most;
    cut_up(text_);
    if (!is_cut_) return;
    if (tokens_.size() > plenty) break;
    if (most > plenty * max_line_length) refuse_long_line(source_);
  }
  tokens_.erase(tokens_.end() - 2);  // it may be the first half of a word
}

void Tokens::cut_up(std::string_view text) {
  tokens_.clear();
  const char* const end = text.data() + text.size();
  for (const char* next = text.data();;) {
    Token& token = tokens_.emplace_back();
    const char* const last_end = next;
    for (; next != end && (*next == ' ' || kind_of(*next) == '"'); ++next) {
      token.quotes += *next == ' ' ? 0 : 1;
    }
    token.is_glued = next == last_end;
    token.text = {next, next};
    if (next == end) return;
    const char* const start = next;
    std::int64_t value = 0;
    for (; next != end && is_digit(*next); ++next) value = with_digit(value, *next);
    const char* const after_digits = next;
    while (next != end && (kind_of(*next) == 'n' || kind_of(*next) == 'w')) ++next;
    token.kind = next == start ? kind_of(*next++) : next == after_digits ? 'n' : 'w';
    token.text = {start, next};
    if (token.kind == 'n') token.value = static_cast<int>(value);
    if (token.text.size() > max_line_length) refuse_long_line(source_);
  }
}

}  // namespace nqueens::reading
