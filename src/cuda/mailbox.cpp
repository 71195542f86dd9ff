#include "cuda/mailbox.hpp"

#include <utility>

namespace warpmsm::cuda {
namespace {

template <class Memory>
void grow(Memory& memory, std::size_t& capacity, std::size_t bytes, Memory (*make)(std::size_t)) {
  if (bytes <= capacity) return;
  memory.reset();
  capacity = 0;
  memory = make(bytes);
  capacity = bytes;
}

}  // namespace

void MailboxPool::release() {
  const std::lock_guard lock(mutex_);
  spare_.clear();
}

Mailbox::Mailbox(MailboxPool& pool) : pool_(pool) {
  const std::lock_guard lock(pool.mutex_);
  if (pool.spare_.empty()) {
    storage_.done = make_event();
  } else {
    storage_ = std::move(pool.spare_.back());
    pool.spare_.pop_back();
  }
}

Mailbox::~Mailbox() {
  cudaEventSynchronize(storage_.done.get());
  const std::lock_guard lock(pool_.mutex_);
  try {
    pool_.spare_.push_back(std::move(storage_));
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is freed instead.
  }
}

std::uint8_t* Mailbox::reserve_scalars(std::size_t bytes) {
  grow(storage_.scalars, storage_.scalar_bytes, bytes, allocate);
  return reinterpret_cast<std::uint8_t*>(storage_.scalars.get());
}

std::byte* Mailbox::reserve_sums(std::size_t bytes) {
  grow(storage_.sums, storage_.sum_bytes, bytes, allocate_pinned);
  used_bytes_ = bytes;
  return storage_.sums.get();
}

std::span<std::byte> Mailbox::collect() const {
  check(cudaEventSynchronize(storage_.done.get()), "finish its work");
  return {storage_.sums.get(), used_bytes_};
}

}  // namespace warpmsm::cuda
