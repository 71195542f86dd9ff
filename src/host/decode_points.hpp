// Decodes and checks points on the host, in whichever arithmetic a back end brings.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "codec/point_codec.hpp"
#include "core/requests.hpp"
#include "util/huge_pages.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

/// Points that lie `step` apart, as the bases of a table do.
template <class Stored>
struct Spaced {
  const Stored* first;
  std::size_t size;
  std::size_t step = 1;

  const Stored& operator[](std::size_t i) const { return first[i * step]; }
  Spaced slice(std::size_t offset, std::size_t count) const {
    return {first + offset * step, count, step};
  }
};

struct NoShortcut {
  std::vector<bool> operator()(const codec::PointView& range, const auto&... /*rest*/) const {
    return std::vector<bool>(range.size);
  }
};

/// Gives what `store` makes of each affine point, or throws for the first that is bad.
///
/// first_outsider(bases, progress) takes Spaced points of the curve, and gives the index of the
/// first that is outside the subgroup, or else their number.
///
/// shortcut(range, z_inverses, stored) is offered each range of the points first. It may store any
/// that it finds to be on the curve, and returns which those are.
template <class G, class Fp, class Store, class FirstOutsider, class Shortcut = NoShortcut>
auto decode_points(const core::Source& source, int threads, const util::Progress& progress,
                   const Store& store, const FirstOutsider& first_outsider,
                   const Shortcut& shortcut = {}) {
  using Codec = codec::PointCodec<G, Fp>;
  using F = typename Codec::F;
  using Stored = std::invoke_result_t<Store, typename Codec::Affine>;
  const codec::PointView& encoded = source.points;
  auto points = util::large_vector<Stored>(encoded.size);

  const auto decode_range = [&](std::size_t begin, std::size_t end) {
    const bool has_z = encoded.format.has_z();
    std::vector<F> z_inverses(has_z ? end - begin : 0);
    if (has_z) {
      Codec::invert_zs(encoded[begin], encoded.stride, end - begin, z_inverses.data());
    }
    const std::vector<bool> done = shortcut(encoded.slice(begin, end - begin),
                                            has_z ? z_inverses.data() : nullptr, &points[begin]);
    for (std::size_t i = begin; i < end; ++i) {
      if (done[i - begin]) continue;
      typename Codec::Affine point;
      const codec::PointFault fault =
          Codec::decode(encoded[i], encoded.format, source.validation,
                        has_z ? &z_inverses[i - begin] : nullptr, point);
      if (fault != codec::PointFault::kNone) return i;
      points[i] = store(point);
    }
    return end;
  };
  // Decompressing costs a hundred times the rest, so far fewer points are worth a thread.
  const std::size_t few = encoded.size < std::size_t{1024} * threads ? 16 : 64;
  const bool tests_subgroup =
      math::HasCofactor<G> && source.validation == codec::Validation::kSubgroup;
  const std::size_t testing_percent = !tests_subgroup ? 0 : encoded.format.compressed ? 10 : 90;
  const std::size_t decoded =
      util::find_first(encoded.size, encoded.format.compressed ? few : 1024, threads,
                       progress.part(100 - testing_percent, 100), decode_range);

  if constexpr (math::HasCofactor<G>) {
    const std::size_t step = source.base_step();
    const Spaced<Stored> bases{points.data(), tests_subgroup ? util::divide_up(decoded, step) : 0,
                               step};
    const std::size_t members = first_outsider(bases, progress.part(testing_percent, 100));
    if (members < bases.size) {
      throw codec::BadPoint(source.first_index + members * step,
                            codec::PointFault::kOutsideSubgroup);
    }
  }
  if (decoded < encoded.size) {
    typename Codec::Affine point;
    throw codec::BadPoint(
        source.first_index + decoded,
        Codec::decode(encoded[decoded], encoded.format, source.validation, point));
  }
  return points;
}

}  // namespace warpmsm::host
