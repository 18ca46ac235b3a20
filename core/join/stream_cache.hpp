// Streams cost more to make than to use once, and every b needs the same ones. Neighbouring tasks
// have the same row sets a, so their threads make the streams together and share them.
#pragma once

#include <atomic>
#include <compare>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/join/model.hpp"
#include "core/join/stream.hpp"

namespace nqueens::join {

// Both colours' streams for each of a tile's row sets a.
class StreamSet {
 public:
  using Pair = std::array<Stream, 2>;

  // Is given the position in the set, and the bytes that are left.
  using Maker = std::function<Pair(std::size_t, std::size_t)>;

  StreamSet(std::size_t size, std::size_t byte_limit) : slots_(size), byte_limit_(byte_limit) {}

  // Makes what no other thread is making, then waits for the rest. Passes on what `make` throws.
  void complete(const Maker& make);

  const Pair& operator[](std::size_t i) const { return slots_[i].streams; }

 private:
  struct Slot {
    std::mutex mutex;
    bool is_made = false;
    Pair streams;
  };

  void fill(std::size_t i, const Maker& make);

  std::vector<Slot> slots_;
  std::size_t byte_limit_;
  std::atomic<std::size_t> bytes_{0};
};

// A set lives as long as some worker holds it, so each worker accounts for at most one.
class StreamCache {
 public:
  // Everything that a set's contents depend on.
  struct Key {
    int k;
    Rank first_a, last_a;
    int windows, window;
    VectorUnit unit;
    std::size_t byte_limit;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  std::shared_ptr<StreamSet> find_or_add(const Key& key, std::size_t size);

 private:
  std::mutex mutex_;
  std::map<Key, std::weak_ptr<StreamSet>> sets_;
};

}  // namespace nqueens::join
