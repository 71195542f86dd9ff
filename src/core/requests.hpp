// What the API asks of a back end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "codec/formats.hpp"
#include "core/index_list.hpp"
#include "math/scalar/chain.hpp"
#include "plan/mul_planner.hpp"
#include "util/progress.hpp"
#include "util/sample.hpp"

namespace warpmsm::core {

/// The seconds that each stage of an MSM took, by its name.
using StageTimes = std::map<std::string, double>;

struct Settings {
  int threads = 1;
  plan::Overrides overrides{};
  /// If set, each stage's time is added to it.
  StageTimes* stage_times = nullptr;
  /// The caller's CUDA stream, if any.
  void* stream = nullptr;
  /// The most bytes that the bases and the scratch may take together, on each GPU.
  std::uint64_t memory_limit = plan::kNoLimit;
  util::Progress progress{};
};

/// One MSM: the sum of scalars[i] * bases[base(i)]. The rows of a batch share a scalar format, and
/// all or none of them have indices.
struct Row {
  codec::ScalarView scalars;
  std::size_t offset = 0;
  /// If set, there is one for each scalar, and the offset is zero.
  std::optional<IndexList> indices{};
  /// Set if the library itself holds the scalars, which are then ready on any stream. It has the
  /// lengths of some of them, as Group::length_of gives those.
  std::optional<std::span<const int>> known_lengths{};

  /// Any indices must be in the host's memory.
  std::size_t base(std::size_t term) const { return indices ? (*indices)[term] : offset + term; }

  Row slice(std::size_t first, std::size_t count) const {
    Row part = *this;
    part.scalars = scalars.slice(first, count);
    if (indices) {
      part.indices = indices->slice(first, count);
    } else {
      part.offset += first;
    }
    return part;
  }
};

/// Scalars that the library keeps for many MSMs. They are packed.
struct KeptScalars {
  /// A thousand samples leave some dozens to a slice of a twentieth.
  util::Sample sample() const { return {view.size, 1024}; }

  /// The sampled lengths that fall in a part of them.
  std::span<const int> lengths_of(codec::ScalarView part) const {
    const util::Sample places = sample();
    const auto first_from = [&](std::size_t index) {
      return std::ranges::partition_point(
          lengths, [&](const int& length) { return places[&length - lengths.data()] < index; });
    };
    const std::size_t first = (part.data - view.data) / view.stride;
    return {first_from(first), first_from(first + part.size)};
  }

  codec::ScalarView view;
  std::shared_ptr<const void> memory;
  /// Those of the sample's scalars.
  std::vector<int> lengths;
};

inline std::size_t terms_in(std::span<const Row> rows) {
  std::size_t terms = 0;
  for (const Row& row : rows) terms += row.scalars.size;
  return terms;
}

/// The points to use or to make resident, and the table to keep of them.
struct Source {
  codec::PointView points;
  codec::Validation validation = codec::Validation::kOnCurve;
  plan::Recoding table{};
  /// Whether `points` is the whole table, and not only the bases.
  bool has_multiples = false;
  /// The index that the caller knows the first point by, for error messages.
  std::size_t first_index = 0;

  /// The multiples that are still to be computed from each of `points`.
  plan::Recoding to_compute() const { return has_multiples ? plan::Recoding{} : table; }
  std::size_t stored_points() const { return points.size * to_compute().points_per_base(); }
  std::size_t bases() const { return stored_points() / table.points_per_base(); }

  /// Every so many of `points` is a base, from the first.
  std::size_t base_step() const { return has_multiples ? table.points_per_base() : 1; }

  bool needs_subgroup_test(const math::GroupInfo& group) const {
    return validation == codec::Validation::kSubgroup && group.has_cofactor;
  }

  /// The validation that holds for every point. Only the bases are tested for the subgroup.
  codec::Validation assured() const {
    return base_step() > 1 ? std::min(validation, codec::Validation::kOnCurve) : validation;
  }

  /// The same for a range of the bases.
  Source slice(std::size_t first, std::size_t count) const {
    const std::size_t each = base_step();
    return {points.slice(first * each, count * each), validation, table, has_multiples,
            first_index + first * each};
  }
};

/// A bad point among the addends of Products.
struct BadAddend : codec::BadPoint {
  explicit BadAddend(const codec::BadPoint& bad) : BadPoint(bad) {}
};

/// Runs `work`, which decodes addends.
template <class Work>
auto decoding_addends(const Work& work) {
  try {
    return work();
  } catch (const codec::BadPoint& bad) {
    throw BadAddend(bad);
  }
}

/// The points source[i] * scalars[i] + addends[i], where a list of length one is repeated.
struct Products {
  Source source;
  codec::ScalarView scalars;
  std::size_t count;
  /// Room on the host for the products, in the raw format.
  std::uint8_t* raw;
  /// The scalar's chain, if all the products have the same scalar.
  std::optional<math::Chain> chain{};
  std::optional<Source> addends{};

  bool has_one_point() const { return source.points.size == 1; }
  plan::MulJob job() const {
    return {count, has_one_point(), chain.has_value(), scalars.format.narrow_bits()};
  }

  Products slice(std::size_t first, std::size_t length, const math::GroupInfo& group) const {
    const auto part_of = [&](const Source& list) {
      return list.points.size == 1 ? list : list.slice(first, length);
    };
    return {part_of(source), scalars.size == 1 ? scalars : scalars.slice(first, length),
            length,          raw + first * group.raw_point_bytes(),
            chain,           addends ? std::optional(part_of(*addends)) : std::nullopt};
  }
};

}  // namespace warpmsm::core
