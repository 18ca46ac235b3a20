#include "formats/read/decoder.hpp"

#include <unicode/ucnv.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens {

ByteSource bytes_in(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t size = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(size);
    return size;
  };
}

Decoder::Decoder(ByteSource bytes, std::string name, std::uint64_t max_bytes)
    : bytes_(std::move(bytes)),
      name_(std::move(name)),
      max_bytes_(max_bytes),
      converter_(nullptr, ucnv_close),
      block_(1 << 16, '\0') {}

std::size_t Decoder::read_block() {
  constexpr std::size_t longest_mark = 5;  // the first block must hold all of it
  std::size_t size = 0;
  do {
    const std::size_t more = bytes_(std::span(block_).subspan(size));
    ended_ = more == 0;
    size += more;
    bytes_read_ += more;
  } while (!ended_ && bytes_read_ < longest_mark);
  if (bytes_read_ <= max_bytes_) return size;
  throw std::invalid_argument(name_ + " is too large: the limit is " + std::to_string(max_bytes_) +
                              " bytes");
}

std::u16string_view Decoder::next() {
  while (!ended_) {
    const std::size_t size = read_block();
    const char* from = block_.data();
    UErrorCode status = U_ZERO_ERROR;
    if (!converter_) {
      const char* marked =
          ucnv_detectUnicodeSignature(from, static_cast<int>(size), nullptr, &status);
      converter_.reset(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
    }
    // A byte gives at most two units, and a few bytes may be left from the block before.
    text_.resize(std::max(text_.size(), 2 * size + 32));
    char16_t* to = text_.data();
    ucnv_toUnicode(converter_.get(), &to, to + text_.size(), &from, from + size, nullptr,
                   static_cast<UBool>(ended_), &status);
    if (U_FAILURE(status)) {
      throw ResourceError("ICU cannot decode " + name_ + ": " + u_errorName(status));
    }
    if (to != text_.data()) return {text_.data(), to};
  }
  return {};
}

}  // namespace nqueens
