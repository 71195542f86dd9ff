// What the planners know of a card.
#pragma once

#include <algorithm>
#include <cstdint>

#include "plan/gpu/tuning.hpp"

namespace warpmsm::plan {

/// How the methods fared on a card. The default is for a card that passes every test.
class MethodRecord {
 public:
  /// It trusts only the integer method, without which nothing runs.
  static MethodRecord untested() {
    MethodRecord record;
    record.trusted_ = bit(GpuMethod::kInteger);
    return record;
  }

  /// A method that has not passed its self-test is never taken, not even for an override.
  bool trusts(GpuMethod method) const { return (trusted_ & bit(method)) != 0; }
  void trust(GpuMethod method) { trusted_ |= bit(method); }
  void distrust(GpuMethod method) { trusted_ &= ~bit(method); }

  /// This decides at sizes that were not tuned.
  GpuMethod race_winner = GpuMethod::kInteger;

 private:
  static unsigned bit(GpuMethod method) { return 1U << static_cast<unsigned>(method); }

  unsigned trusted_ = ~0U;
};

struct GpuTraits {
  std::uint32_t multiprocessors;
  /// How many blocks of the accumulation kernel one SM holds.
  std::uint32_t resident_blocks;
  /// The bytes of its memory that a plan may use.
  std::uint64_t budget;
  Tuning tuning{};
  /// The tensor method's `resident_blocks`. It is zero if the card lacks that method.
  std::uint32_t tensor_blocks = 0;
  MethodRecord methods{};

  /// A wave is the number of workers that gives each scheduler of each SM one warp.
  std::uint64_t wave(const math::GroupInfo& group) const {
    return std::uint64_t{multiprocessors} * kBlockThreads / group.degree;
  }

  /// The workers for that many additions, by a kernel of which an SM holds `blocks`. They fill a
  /// whole number of waves, so that all SMs finish together.
  std::uint64_t workers_for(const math::GroupInfo& group, std::uint64_t additions,
                            std::uint32_t blocks) const {
    const std::uint64_t waves = additions / (wave(group) * tuning.work_per_warp) + 1;
    return wave(group) * std::min<std::uint64_t>(waves, blocks);
  }

  GpuTraits with_budget(std::uint64_t bytes) const {
    GpuTraits traits = *this;
    traits.budget = bytes;
    return traits;
  }
};

}  // namespace warpmsm::plan
