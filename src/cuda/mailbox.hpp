// What a job keeps between being queued and being collected, while other jobs use the scratch.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "cuda/runtime.hpp"

namespace warpmsm::cuda {

/// A device's mailboxes that are not in use. Allocating would take longer than a small MSM, and
/// freeing would wait for the whole GPU.
class MailboxPool {
 public:
  void release();

 private:
  friend class Mailbox;

  struct Storage {
    Event done;
    Buffer scalars;
    std::size_t scalar_bytes = 0;
    PinnedBuffer sums;
    std::size_t sum_bytes = 0;
  };

  std::mutex mutex_;
  std::vector<Storage> spare_;
};

/// Until `seal`, its device must be current. It must not outlive the pool.
class Mailbox {
 public:
  explicit Mailbox(MailboxPool& pool);
  /// Waits for the job, which may still be using the caller's memory or this.
  ~Mailbox();
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  /// Room on the device for the job's scalars.
  std::uint8_t* reserve_scalars(std::size_t bytes);
  /// Room for its results, pinned so that a copy to it does not wait.
  std::byte* reserve_sums(std::size_t bytes);

  /// The job ends with what is now queued on `stream`.
  void seal(Stream stream) const { record(storage_.done, stream); }

  /// Waits for the results.
  std::span<std::byte> collect() const;

 private:
  MailboxPool& pool_;
  MailboxPool::Storage storage_;
  std::size_t used_bytes_ = 0;
};

}  // namespace warpmsm::cuda
