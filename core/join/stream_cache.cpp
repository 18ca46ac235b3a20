#include "core/join/stream_cache.hpp"

namespace nqueens::join {

void StreamSet::complete(const Maker& make) {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const std::unique_lock lock(slots_[i].mutex, std::try_to_lock);
    if (lock) fill(i, make);
  }
  // A thread that was cancelled or ran out of room leaves its slot unmade.
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const std::scoped_lock lock(slots_[i].mutex);
    fill(i, make);
  }
}

void StreamSet::fill(std::size_t i, const Maker& make) {
  Slot& slot = slots_[i];
  if (slot.is_made) return;
  slot.streams = make(i, byte_limit_ - std::min(byte_limit_, bytes_.load()));
  slot.is_made = true;
  bytes_ += slot.streams[white].bytes() + slot.streams[black].bytes();
}

std::shared_ptr<StreamSet> StreamCache::find_or_add(const Key& key, std::size_t size) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(sets_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<StreamSet> set = sets_[key].lock();
  if (!set) sets_[key] = set = std::make_shared<StreamSet>(size, key.byte_limit);
  return set;
}

}  // namespace nqueens::join
