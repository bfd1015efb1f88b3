#include <algorithm>
#include <asset/core/shared_owner.hpp>
#include <atomic>
#include <cstddef>
#include <memory>

namespace asset {

struct SharedOwner::Block {
  std::unique_ptr<const void, void (*)(const void*)> object;
  std::atomic<std::size_t> owners = 1;
};

SharedOwner::SharedOwner(const void* object, void (*destroy)(const void*)) {
  // Frees the object if the block cannot be allocated.
  decltype(Block::object) guard(object, destroy);
  block_ = new Block{std::move(guard)};
}

void SharedOwner::retain() noexcept { block_->owners.fetch_add(1, std::memory_order_relaxed); }

void SharedOwner::release() noexcept {
  if (block_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete block_;
}

}  // namespace asset
