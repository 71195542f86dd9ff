// The stages of the pipeline that depend on the group, behind an interface that does not, so that
// the pipeline itself is compiled once.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/formats.hpp"
#include "cuda/runtime.hpp"
#include "math/portability.hpp"

namespace warpmsm::cuda {

/// The lowest bad point as (index << 8 | fault), so that one atomic minimum keeps both.
using FirstFault = unsigned long long;
inline constexpr FirstFault kNoFault = ~FirstFault{0};

/// A key names a bucket: its window above `width` bits that hold its weight less one. Those low
/// bits alone are sorted. The sort is stable and its input comes window by window, so equal keys
/// still end up together, a pass sooner. Zero digits set the highest of them, and come last.
struct KeyLayout {
  int width;

  WARPMSM_INLINE std::uint32_t buckets_per_window() const { return 1U << (width - 1); }

  WARPMSM_INLINE std::uint32_t key(std::uint32_t window, std::uint32_t weight) const {
    return window << width | (weight == 0 ? buckets_per_window() : weight - 1);
  }

  WARPMSM_INLINE std::uint32_t bucket(std::uint32_t key) const {
    return key - (key >> width) * buckets_per_window();
  }
};

/// An entry is a key and a term: (the point's index in the chunk) * 2 + (1 to subtract it).
struct Entries {
  std::uint32_t* keys;
  std::uint32_t* terms;
};

/// One for each slice: its sum for a bucket that began in an earlier slice, or else kNoKey.
struct Pieces {
  std::uint32_t* keys;
  std::byte* sums;
  std::uint32_t count;
};
inline constexpr std::uint32_t kNoKey = ~std::uint32_t{0};

/// Where the sums of a list's slices go. There are `pieces.count` slices.
struct Sink {
  KeyLayout layout;
  std::byte* buckets;
  Pieces pieces;
};

struct ImportStage {
  const std::uint8_t* encoded;
  core::PointFormat format;
  core::Validation validation;
  std::uint32_t count;
  std::uint64_t first_index;  // For the error message.
  std::byte* points;
  FirstFault* first_fault;
};

struct DigitsStage {
  const std::uint8_t* encoded;
  core::ScalarFormat format;
  std::uint32_t count;
  KeyLayout layout;
  int first_window;
  int windows;
  Entries entries;
  std::uint32_t* live;  // Counts the digits that are not zero.
};

struct AccumulateStage {
  Entries sorted;
  const std::uint32_t* live;
  const std::byte* points;
  Sink sink;
};

struct MergeStage {
  Pieces from;
  Sink sink;
};

/// `sums` and `spans` each hold `segments * windows` points. The first `windows` sums are the
/// result.
struct ReduceStage {
  const std::byte* buckets;
  KeyLayout layout;
  std::uint32_t windows;
  std::uint32_t segment_length;
  std::uint32_t segments;
  std::byte* sums;
  std::byte* spans;
};

class Kernels {
 public:
  virtual ~Kernels() = default;

  /// How many blocks of the accumulation kernel an SM of the current device holds.
  virtual std::uint32_t resident_blocks() const = 0;

  virtual void run(const ImportStage& stage, const Stream& stream) const = 0;
  virtual void run(const DigitsStage& stage, const Stream& stream) const = 0;
  virtual void run(const AccumulateStage& stage, const Stream& stream) const = 0;
  virtual void run(const MergeStage& stage, const Stream& stream) const = 0;
  virtual void run(const ReduceStage& stage, const Stream& stream) const = 0;
};

}  // namespace warpmsm::cuda
