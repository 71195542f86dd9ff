// The arguments of each kernel. Points are untyped here, so that the code that queues the kernels
// is compiled once for all groups.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "codec/formats.hpp"
#include "core/scalar_field.hpp"
#include "core/vector_arithmetic.hpp"
#include "math/scalar/chain.hpp"
#include "plan/gpu/scratch_layouts.hpp"
#include "plan/ntt_planner.hpp"
#include "plan/scalars/recoding.hpp"
#include "util/random_stream.hpp"
#include "util/rounding.hpp"

namespace warpmsm::cuda {

/// A key names a bucket: the number of its set, above `bits` bits for its place in that set. The
/// radix sort sorts those low bits alone. It is stable and its input comes set by set, so equal
/// keys still end up together, a pass or two sooner. Zero digits take the place after the last
/// bucket.
struct KeyLayout {
  explicit KeyLayout(std::uint32_t buckets_per_set)
      : buckets(buckets_per_set), bits(static_cast<int>(std::bit_width(buckets_per_set))) {}

  WARPMSM_INLINE std::uint32_t key(std::uint32_t set, plan::Digit digit) const {
    return set << bits | (digit.bucket == 0 ? buckets : digit.bucket - 1);
  }

  WARPMSM_INLINE std::uint32_t bucket(std::uint32_t key) const {
    return (key >> bits) * buckets + (key & ((1U << bits) - 1));
  }

  std::uint32_t buckets;
  int bits;
};

/// Where the sums of a list's slices go. There are `partial_sums.count` slices.
struct SliceOutput {
  KeyLayout layout;
  std::byte* buckets;
  plan::PartialSums partial_sums;
};

/// Decodes and checks points, into stored points of the group's native form.
struct ImportStage {
  const std::uint8_t* encoded;
  std::size_t stride;
  codec::PointFormat format;
  codec::Validation validation;  // The subgroup is not tested here.
  std::uint32_t count;
  std::uint64_t first_index;  // For the error message.
  std::byte* points;
  plan::FirstFault* first_fault;
};

/// Computes the multiples of decoded points, and converts them to the stored form. `multiples` is
/// room for them as sums.
struct TableStage {
  const std::byte* points;
  std::uint32_t count;
  plan::Recoding table;
  std::byte* multiples;
  std::byte* stored;
  std::uint32_t* lacks_image;  // Set if a point does not exist in the form.
  std::uint32_t threads_to_fill;
  /// If set, the `count` points are P, 2P, 3P, ... for the first point P.
  bool counts_up = false;
};

struct ClearStage {
  std::byte* buckets;
  std::uint32_t count;
};

struct ChunkTerms {
  std::uint32_t count;
  plan::RowPart first_part;
  const plan::RowPart* parts;  // Only read if there are several.
  std::uint32_t part_count;
  std::uint32_t points_per_base;
  plan::TermsByKind list;  // Null, except with the counting sort.
  std::uint32_t bases;     // Every index must be below this.
  plan::FirstFault* first_bad_index;
};

struct DigitsStage {
  ChunkTerms terms;
  codec::ScalarFormat format;
  std::uint32_t halves;  // Two with GLV, and otherwise one.
  plan::Recoding recoding;
  const plan::Decomposition* decompositions;
  int first_set;
  int sets;
  KeyLayout layout;
  plan::Entries entries;
  std::uint32_t* nonzero_digits;  // Counts the digits that are not zero.
  std::uint32_t* tallies;         // The counting sort has one for each bucket.
};

/// Writes the image of each term's base under GLV's map.
struct ImageStage {
  ChunkTerms terms;
  const std::byte* points;
  std::byte* images;
};

inline constexpr std::uint32_t kNoDerivedPoints = plan::kMaxPointsOnGpu;

struct AccumulateStage {
  plan::Entries sorted;
  const std::uint32_t* nonzero_digits;
  const std::byte* points;
  SliceOutput output;
  /// An entry's index names one of these if it is `first_derived` or more.
  std::byte* derived_points = nullptr;
  std::uint32_t first_derived = kNoDerivedPoints;
  /// The affine method shortens the slices, and says here where each then ends. Otherwise it is
  /// null.
  std::uint32_t* slice_ends = nullptr;
};

/// One level of the merge. Launching it also runs the later levels, which read the two lists in
/// turn.
struct MergeStage {
  MergeStage(plan::PartialSums list, SliceOutput to) : from(list), output(to) {
    output.partial_sums.count = util::divide_up(from.count, plan::kMergeFanIn);
  }

  MergeStage next() const { return {output.partial_sums, {output.layout, output.buckets, from}}; }

  plan::PartialSums from;
  SliceOutput output;
};

/// `sums` and `spans` each hold `segments * sets` points. The first `sets` sums are the result.
struct ReduceStage {
  /// The kth set, taking every row's lowest first. Small scalars leave the higher sets empty, and
  /// in this order whole warps skip those.
  WARPMSM_INLINE std::uint32_t set_at(std::uint32_t k) const {
    return k % rows * (sets / rows) + k / rows;
  }

  const std::byte* buckets;
  plan::Weights weights;
  std::uint32_t rows;
  std::uint32_t sets;  // Those of all the rows together.
  std::uint32_t segment_length;
  std::uint32_t segments;
  std::byte* sums;
  std::byte* spans;
  std::uint32_t threads_to_fill;
};

/// Joins the sums of each row's sets into one total for that row.
struct JoinStage {
  const std::byte* sums;
  std::uint32_t rows;
  int sets;
  int window;
  std::byte* totals;
};

/// Writes an entry for each of the subgroup test's random digits, set by set, and then their
/// number.
struct SubsetEntryStage {
  /// The points, and how far apart they are stored.
  std::uint32_t count;
  std::uint32_t step;
  plan::SubsetDigits digits;
  util::RandomStream random;
  std::uint64_t first_block;
  plan::Entries entries;
  std::uint32_t* entry_count;
};

/// One level of the subgroup test's folding. See cuda/bases/fold.cuh.
struct FoldStage {
  /// How many ranges of buckets each set has at this level.
  WARPMSM_INLINE std::uint32_t ranges() const { return digits.window - bit; }
  WARPMSM_INLINE std::uint32_t additions() const { return digits.sets() * ranges() << bit; }

  std::byte* buckets;
  plan::SubsetDigits digits;
  /// It runs from digits.window - 1 down to 0, and that last level writes the sums.
  int bit;
  std::byte* sums;
};

/// `data` is null if there are no scalars.
struct ScalarsOnGpu {
  const std::uint8_t* data;
  std::size_t stride;
  codec::ScalarFormat format;
  /// Product i takes the scalar at i & index_mask.
  std::uint32_t index_mask = ~0U;
};

/// Gives each product as a sum of the native form.
struct ChainStage {
  const std::byte* points;
  bool has_one_point;
  std::uint32_t count;
  /// Without scalars, every point runs `chain`. With them it is empty.
  ScalarsOnGpu scalars;
  math::Chain chain;
  std::byte* products;
};

/// Gives each product of one point from that point's table. See plan/scalars/window_table.hpp.
struct WindowStage {
  const std::byte* entries;
  plan::Recoding table;
  std::uint32_t count;
  ScalarsOnGpu scalars;
  std::byte* products;
};

/// Adds a stored point to each product.
struct AddendStage {
  const std::byte* addends;
  bool has_one_addend;
  std::uint32_t count;
  std::byte* products;
};

/// Replaces products by their raw points, packed. `affine` is room for as many again.
struct ExportStage {
  std::byte* products;
  std::uint32_t count;
  std::byte* affine;
  std::uint32_t threads_to_fill;
};

/// The sums of a level of core::PointLevels. `products` has each twiddle times its v.
struct PointButterflyStage {
  const std::byte* us;
  const std::byte* products;
  std::uint32_t count;
  std::byte* sums;
};

struct VectorStage {
  core::VectorWork work;
  /// The lowest index of a zero that was to be inverted.
  plan::FirstFault* first_zero;
};

/// A position's scale is `constant` if there are no lists. Otherwise it is `low` at the position's
/// low bits, times `high` at the rest. All are in Montgomery form.
struct NttScales {
  bool is_applied = false;
  core::Element constant{};
  const std::byte* low = nullptr;
  const std::byte* high = nullptr;
  int low_bits = 0;
};

/// One pass over `count` values, which are whole rows. See plan/ntt_planner.hpp.
struct NttStage {
  /// It may be `values` itself, and zeros follow it. Its format is never Montgomery's.
  core::VectorOperand input;
  std::uint8_t* values;
  std::uint64_t count;
  plan::NttPass pass;
  bool from_natural_order;
  bool is_inverse;
  /// The twiddles and the root are in Montgomery form.
  plan::TwiddleTable table;
  const std::byte* twiddles;
  core::Element root;
  /// They come before the levels, or for an inverse after them.
  NttScales scales;
};

}  // namespace warpmsm::cuda
