// Bytes into text. ICU does it, as their byte-order mark says, and as UTF-8 if there is none. Bytes
// that make no character become U+FFFD.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "nqueens/formats.hpp"

struct UConverter;

namespace nqueens {

class Decoder {
 public:
  // Past `max_bytes` it throws std::invalid_argument, whose message starts with the name.
  Decoder(ByteSource bytes, std::string name, std::uint64_t max_bytes);

  // The next piece of the text, valid until the next call. It is empty only at the end.
  std::u16string_view next();

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::size_t read_block();

  ByteSource bytes_;
  std::string name_;
  std::uint64_t max_bytes_;
  std::uint64_t bytes_read_ = 0;
  bool ended_ = false;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  std::string block_;
  std::u16string text_;
};

}  // namespace nqueens
