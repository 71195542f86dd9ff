// Gives each proof room for its scalars.
#pragma once

#include <mutex>
#include <optional>
#include <utility>

#include "cuda/gpu_backend.hpp"
#include "groth16/quotient.hpp"

namespace warpmsm::groth16 {

/// One proof fills a GPU, so proofs take turns there, in a room that is reserved before the bases
/// take what is left. On the host each has a room of its own.
class Rooms {
 public:
  explicit Rooms(const Quotient& quotient) : quotient_(quotient) {
    if (quotient.gpu()) spare_ = quotient.reserve_room();
  }

  /// Runs work(room). The wait for a turn can be cancelled.
  template <class Work>
  auto with_room(const util::Progress& progress, const Work& work) {
    if (!quotient_.gpu()) return work(quotient_.reserve_room());
    cuda::with_current(*quotient_.gpu(),
                       [] {});  // It refuses a forked child, who might wait for ever.
    std::unique_lock turn(mutex_, std::defer_lock);
    while (!turn.try_lock_for(util::kProgressInterval)) progress.poll();
    // Only a signal handler that has interrupted a proof finds the room taken.
    if (!spare_) return work(quotient_.reserve_room());
    struct Loan {
      ~Loan() { owner = std::move(room); }
      std::optional<core::Room>& owner;
      core::Room room;
    } loan{spare_, std::move(*spare_)};
    spare_.reset();
    return work(loan.room);
  }

 private:
  const Quotient& quotient_;
  std::recursive_timed_mutex mutex_;
  std::optional<core::Room> spare_;
};

}  // namespace warpmsm::groth16
