// The buffers that each operation takes from a GPU's working memory, which is called its scratch.
//
// Each operation declares them once, in the `lay_out` of its shape. A planner runs that function on
// a ByteCounter to size the scratch, and the operation runs it on the real scratch to get pointers.
// To add a buffer, add a member and a line there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "plan/gpu/gpu_constants.hpp"
#include "plan/scalars/subsets.hpp"

namespace warpmsm::plan {

inline constexpr std::uint64_t kScratchAlignment = 256;

/// Charges each buffer the most padding that it could need, so the total is linear in every count.
struct ByteCounter {
  template <class Item = std::byte>
  Item* take(std::uint64_t count) {
    bytes += count * sizeof(Item) + kScratchAlignment;
    return nullptr;
  }

  std::uint64_t bytes = 0;
};

template <class Shape>
std::uint64_t bytes_of(const Shape& shape) {
  ByteCounter counter;
  shape.lay_out(counter);
  return counter.bytes;
}

/// The bytes that each unit of one of the shape's counts adds, such as each term of a chunk.
template <class Shape>
std::uint64_t bytes_for_each(Shape shape, std::uint64_t Shape::* count) {
  constexpr std::uint64_t kUnits = kMergeFanIn;  // `merged_sums` grows only with that many slices.
  shape.*count = 0;
  const std::uint64_t none = bytes_of(shape);
  shape.*count = kUnits;
  return (bytes_of(shape) - none + kUnits - 1) / kUnits;
}

/// The lowest bad point as (index << 8 | fault), so that one atomic minimum keeps both.
using FirstFault = unsigned long long;
inline constexpr FirstFault kNoFault = ~FirstFault{0};

/// What decoding the caller's points needs.
struct DecodeScratch {
  std::uint8_t* encoded;
  FirstFault* first_fault;

  template <class Arena>
  static DecodeScratch lay_out(Arena& arena, std::uint64_t encoded_bytes) {
    return {arena.template take<std::uint8_t>(encoded_bytes), arena.template take<FirstFault>(1)};
  }
};

// Adding points into buckets.

/// An entry says which bucket a point goes into. Its key names the bucket, and its signed point is
/// twice the stored point's index, plus one if the point is to be subtracted.
struct Entries {
  std::uint32_t* keys;
  std::uint32_t* signed_points;

  /// Accumulation loads this many together, and so may read past the last.
  static constexpr std::uint32_t kLoadedAtOnce = 4;

  template <class Arena>
  static Entries lay_out(Arena& arena, std::uint64_t count) {
    const std::uint64_t padded = count + kLoadedAtOnce - 1;
    return {arena.template take<std::uint32_t>(padded), arena.template take<std::uint32_t>(padded)};
  }
};

/// Each slice leaves at most one partial sum, for a bucket whose entries began in an earlier slice.
/// A slice that leaves none has kNoKey.
struct PartialSums {
  std::uint32_t* keys;
  std::byte* sums;
  std::uint32_t count;

  template <class Arena>
  static PartialSums lay_out(Arena& arena, std::uint64_t slices, std::uint64_t sum_bytes) {
    return {arena.template take<std::uint32_t>(slices), arena.take(slices * sum_bytes), 0};
  }
};
inline constexpr std::uint32_t kNoKey = ~std::uint32_t{0};

/// A bound on what CUB's radix sort asks for: its histograms, and a few counters for each tile.
constexpr std::uint64_t sort_workspace_bytes(std::uint64_t entries) { return (16 << 10) + entries; }

// The subgroup test, which any operation that decodes points may have beside it.

struct SubsetScratch {
  SubsetDigits digits;
  std::uint32_t chunk_points;
  std::uint32_t slices;
  Entries entries;
  Entries spare_entries;
  std::uint32_t* entry_count;
  std::byte* sort_workspace;
  std::byte* buckets;
  PartialSums partial_sums;
  PartialSums merged_sums;
  std::byte* sums;
};

/// The default takes nothing, and means that the GPU has no part in any test.
struct SubsetScratchShape {
  SubsetDigits digits{};
  std::uint64_t sum_bytes = 0;
  std::uint64_t chunk_points = 0;
  std::uint64_t slices = 0;

  bool is_empty() const { return digits.window == 0; }

  template <class Arena>
  std::optional<SubsetScratch> lay_out(Arena& arena) const {
    if (is_empty()) return std::nullopt;
    const std::uint64_t sets = digits.sets();
    const std::uint64_t entries = chunk_points * sets;
    return SubsetScratch{
        .digits = digits,
        .chunk_points = static_cast<std::uint32_t>(chunk_points),
        .slices = static_cast<std::uint32_t>(slices),
        .entries = Entries::lay_out(arena, entries),
        .spare_entries = Entries::lay_out(arena, entries),
        .entry_count = arena.template take<std::uint32_t>(1),
        .sort_workspace = arena.take(sort_workspace_bytes(entries)),
        .buckets = arena.take(sets * digits.buckets() * sum_bytes),
        .partial_sums = PartialSums::lay_out(arena, slices, sum_bytes),
        .merged_sums = PartialSums::lay_out(arena, slices / kMergeFanIn + 1, sum_bytes),
        .sums = arena.take(sets * digits.window * sum_bytes)};
  }
};

// An MSM.

/// The terms of one row that lie in a chunk.
struct RowPart {
  const std::uint8_t* scalars;
  std::size_t stride;
  std::uint32_t first_term;  // Counted from the start of the chunk.
  std::uint32_t terms;
  std::uint32_t first_base;
  std::uint32_t row;  // Counted from the start of the pass.

  /// If this is set, it names each term's base in place of `first_base`.
  const std::uint8_t* indices;
  std::size_t index_stride;
  std::uint64_t first_in_job;  // The number of its first term among those of all the rows.
  std::uint8_t index_bytes;
  bool index_is_signed;
};

struct TermCounts {
  std::uint32_t long_terms;
  std::uint32_t short_terms;
};

/// A place for each term of a chunk. Those with long scalars fill it from the front, and those with
/// short ones from the back. Zeros are left out.
struct TermsByKind {
  std::uint32_t* terms;
  TermCounts* counts;
};

/// What one term's input takes of the scratch. Input that is already on the GPU takes nothing.
struct InputBytes {
  /// With its index, if it has one.
  std::uint64_t scalar = 0;
  std::uint64_t encoded_point = 0;
  /// Points that are not resident have a buffer for the current chunk. If they are uploaded
  /// straight into it, they have another for the next chunk.
  std::uint64_t points = 0;
  std::uint64_t next_points = 0;

  std::uint64_t total() const { return scalar + encoded_point + points + next_points; }
};

struct MsmScratch {
  std::uint8_t* scalars;
  RowPart* row_parts;
  /// The lowest term whose index is out of range, or kNoFault.
  FirstFault* first_bad_index;
  DecodeScratch decode;
  std::byte* points;
  std::byte* next_points;

  /// The radix sort moves entries between the first two lists. When a sort runs ahead, the third
  /// holds the chunk that is being added.
  Entries entries;
  Entries spare_entries;
  Entries entries_in_use;
  std::uint32_t* nonzero_digits;
  std::uint32_t* nonzero_digits_in_use;
  /// The radix sort has the first of these, and the counting sort the others.
  std::byte* sort_workspace;
  TermsByKind terms_by_kind;
  std::uint32_t* tallies;

  /// See kFirstDerivedPoint.
  std::byte* derived_points;
  std::uint32_t* slice_ends;
  std::byte* buckets;
  /// The levels of the merge read these two lists in turn.
  PartialSums partial_sums;
  PartialSums merged_sums;
  /// See cuda/msm/reduce.cuh.
  std::byte* sums;
  std::byte* spans;
  std::optional<SubsetScratch> subsets;
};

struct MsmScratchShape {
  std::uint64_t sum_bytes = 0;
  /// Zero, except in the affine method.
  std::uint64_t pair_sum_bytes = 0;
  /// Zero, except with GLV. That and the affine method are never taken together.
  std::uint64_t image_bytes = 0;
  bool sorts_by_counting = false;
  InputBytes input{};
  bool sorts_ahead = false;
  std::uint64_t chunk_terms = 0;
  std::uint64_t entries_per_term = 0;
  std::uint64_t slices = 0;
  /// The rows and sets of one pass.
  std::uint64_t rows = 0;
  std::uint64_t sets = 0;
  /// The buckets and segments of one set.
  std::uint64_t buckets = 0;
  std::uint64_t segments = 0;
  SubsetScratchShape subsets{};

  template <class Arena>
  MsmScratch lay_out(Arena& arena) const {
    const std::uint64_t entries = chunk_terms * entries_per_term;
    const auto words = [&](std::uint64_t count) {
      return arena.template take<std::uint32_t>(count);
    };
    return {
        .scalars = arena.template take<std::uint8_t>(chunk_terms * input.scalar),
        .row_parts = arena.template take<RowPart>(rows),
        .first_bad_index = arena.template take<FirstFault>(1),
        .decode = DecodeScratch::lay_out(arena, chunk_terms * input.encoded_point),
        .points = arena.take(chunk_terms * input.points),
        .next_points = arena.take(chunk_terms * input.next_points),
        .entries = Entries::lay_out(arena, entries),
        .spare_entries = Entries::lay_out(arena, sorts_by_counting ? 0 : entries),
        .entries_in_use = Entries::lay_out(arena, sorts_ahead ? entries : 0),
        .nonzero_digits = words(1),
        .nonzero_digits_in_use = words(1),
        .sort_workspace = arena.take(sorts_by_counting ? 0 : sort_workspace_bytes(entries)),
        .terms_by_kind = {words(sorts_by_counting ? chunk_terms : 0),
                          arena.template take<TermCounts>(1)},
        .tallies = words(sorts_by_counting ? sets * buckets : 0),
        // A slice of n entries makes at most n - 1 sums, which allows for rounding its length up.
        .derived_points = arena.take(entries * pair_sum_bytes + chunk_terms * image_bytes),
        .slice_ends = words(pair_sum_bytes != 0 ? slices : 0),
        .buckets = arena.take(sets * buckets * sum_bytes),
        .partial_sums = PartialSums::lay_out(arena, slices, sum_bytes),
        .merged_sums = PartialSums::lay_out(arena, slices / kMergeFanIn + 1, sum_bytes),
        .sums = arena.take(sets * segments * sum_bytes),
        .spans = arena.take(sets * segments * sum_bytes),
        .subsets = subsets.lay_out(arena),
    };
  }
};

// Making bases resident, with or without a table.

struct ImportScratch {
  DecodeScratch decode;
  /// Only points that must be converted, or multiplied for a table, pass through these two.
  std::byte* decoded;
  std::byte* multiples;
  /// Only bases that will stay on the host pass through this.
  std::byte* outgoing;
  std::uint32_t* lacks_image;
  std::optional<SubsetScratch> subsets;
};

struct ImportScratchShape {
  std::uint64_t chunk_points = 0;
  /// What each point of a chunk takes of each buffer.
  std::uint64_t encoded_bytes = 0;
  std::uint64_t decoded_bytes = 0;
  std::uint64_t multiples_bytes = 0;
  std::uint64_t outgoing_bytes = 0;
  SubsetScratchShape subsets{};

  template <class Arena>
  ImportScratch lay_out(Arena& arena) const {
    return {.decode = DecodeScratch::lay_out(arena, chunk_points * encoded_bytes),
            .decoded = arena.take(chunk_points * decoded_bytes),
            .multiples = arena.take(chunk_points * multiples_bytes),
            .outgoing = arena.take(chunk_points * outgoing_bytes),
            .lacks_image = arena.template take<std::uint32_t>(1),
            .subsets = subsets.lay_out(arena)};
  }
};

// A list of products.

struct MulScratch {
  DecodeScratch decode;
  std::byte* points;
  std::uint8_t* scalars;
  DecodeScratch decode_addends;
  std::byte* addends;
  std::byte* table;
  std::byte* table_as_sums;
  std::byte* products;
  std::byte* affine_products;
  FirstFault* first_bad_product;
  /// The points and the addends take turns in this.
  std::optional<SubsetScratch> subsets;
};

struct Addends {
  enum class Count : std::uint8_t { kNone, kOne, kOneEach };
  Count count = Count::kNone;
  /// What one takes of the scratch on its way to the GPU.
  std::uint64_t encoded_bytes = 0;

  std::uint64_t among(std::uint64_t products) const {
    return count == Count::kOneEach ? products : count == Count::kOne ? 1 : 0;
  }
};

struct MulScratchShape {
  std::uint64_t stored_bytes = 0;
  std::uint64_t sum_bytes = 0;
  InputBytes input{};
  bool has_one_point = false;
  std::uint64_t chunk_products = 0;
  std::uint64_t table_entries = 0;
  Addends addends{};
  SubsetScratchShape subsets{};

  template <class Arena>
  MulScratch lay_out(Arena& arena) const {
    const std::uint64_t points = has_one_point ? 1 : chunk_products;
    return {.decode = DecodeScratch::lay_out(arena, points * input.encoded_point),
            .points = arena.take(points * stored_bytes),
            .scalars = arena.template take<std::uint8_t>(chunk_products * input.scalar),
            .decode_addends = DecodeScratch::lay_out(
                arena, addends.among(chunk_products) * addends.encoded_bytes),
            .addends = arena.take(addends.among(chunk_products) * stored_bytes),
            .table = arena.take(table_entries * stored_bytes),
            .table_as_sums = arena.take(table_entries * sum_bytes),
            .products = arena.take(chunk_products * sum_bytes),
            .affine_products = arena.take(chunk_products * stored_bytes),
            .first_bad_product = arena.template take<FirstFault>(1),
            .subsets = subsets.lay_out(arena)};
  }
};

// Vectors of scalars, and their transforms.

struct VectorScratch {
  /// Operands from the host, end to end. A coset's lists are made from such operands too.
  std::uint8_t* operands[2];
  /// The two lists of a coset's scales.
  std::uint8_t* scales[2];
  /// The caller's rows, if it transforms them in place on the host.
  std::uint8_t* rows;
  FirstFault* first_zero;
};

struct VectorScratchShape {
  std::uint64_t operand_bytes[2]{};
  std::uint64_t scale_bytes = 0;
  std::uint64_t row_bytes = 0;

  template <class Arena>
  VectorScratch lay_out(Arena& arena) const {
    const auto bytes = [&](std::uint64_t count) {
      return arena.template take<std::uint8_t>(count);
    };
    return {{bytes(operand_bytes[0]), bytes(operand_bytes[1])},
            {bytes(scale_bytes), bytes(scale_bytes)},
            bytes(row_bytes),
            arena.template take<FirstFault>(1)};
  }
};

/// For core::PointLevels.
struct PointLevelScratch {
  DecodeScratch decode;
  std::uint8_t* twiddles;
  std::byte* points;
  std::byte* products;
  std::byte* sums;
};

struct PointLevelScratchShape {
  std::uint64_t count;
  std::uint64_t twiddle_bytes;
  std::uint64_t stored_bytes;
  std::uint64_t sum_bytes;

  template <class Arena>
  PointLevelScratch lay_out(Arena& arena) const {
    return {.decode = DecodeScratch::lay_out(arena, count * stored_bytes),
            .twiddles = arena.template take<std::uint8_t>(twiddle_bytes),
            .points = arena.take(count * stored_bytes),
            .products = arena.take(count / 2 * sum_bytes),
            .sums = arena.take(count * sum_bytes)};
  }
};

}  // namespace warpmsm::plan
