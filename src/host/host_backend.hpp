// The two back ends that run on the host. cpu/ and reference/ open them for each group.
#pragma once

#include <algorithm>
#include <memory>

#include "core/backend.hpp"
#include "host/host_field.hpp"
#include "plan/cpu/cpu_planner.hpp"

namespace warpmsm::host {

/// What the two back ends on the host share.
class HostBackend : public core::Backend {
 public:
  explicit HostBackend(const core::Group& group) : group_(group) {}

  /// A long MSM goes chunk by chunk, so that the decoded points take little memory.
  math::RawPoint msm(const core::Source& source, const core::Row& row,
                     const core::Settings& settings) const override {
    const codec::ScalarView& scalars = row.scalars;
    const std::size_t chunk = plan::cpu_chunk_terms(scalars.size, {}, settings.overrides);
    core::Settings of_chunk = settings;
    of_chunk.overrides.max_chunk = chunk;  // So that it is not cut again.
    // Decompressing takes several times as long as the sum, and the subgroup test a third as long.
    // Plain decoding is next to nothing.
    const std::size_t import_percent = source.points.format.compressed             ? 80
                                       : source.needs_subgroup_test(group_.info()) ? 25
                                                                                   : 2;

    math::RawPoint total;
    for (std::size_t first = 0; first < scalars.size; first += chunk) {
      const std::size_t count = std::min(chunk, scalars.size - first);
      const util::Progress progress = settings.progress.part(count, scalars.size);
      of_chunk.progress = progress.part(import_percent, 100);
      const auto bases = import(source.slice(first, count), of_chunk);
      of_chunk.progress = progress.part(100 - import_percent, 100);
      const core::Row part{scalars.slice(first, count)};
      const math::RawPoint sum = bases->msm({&part, 1}, of_chunk).front();
      total = first == 0 ? sum : group_.add(total, sum);
    }
    return total;
  }

  void transform_points(const core::PointLevels& work,
                        const core::Settings& settings) const override {
    transform_by_products(group_, *this, work, settings);
  }

 protected:
  const core::Group& group() const { return group_; }

 private:
  const core::Group& group_;
};

template <class G>
class LaneKernels;

/// With this processor's lanes, if it has any.
template <class G>
std::unique_ptr<core::Backend> open_cpu(const core::Group& group);

/// Null is for no lanes.
template <class G>
std::unique_ptr<core::Backend> open_cpu_on(const core::Group& group, const LaneKernels<G>* lanes);

/// Like Group::recode, but the points share the lanes, and the inversion of their Zs. If one is
/// bad, those before it may be left unwritten.
template <class G>
std::size_t recode_on_cpu(const core::Group& group, codec::PointView points,
                          codec::Validation validation, codec::PointFormat format,
                          std::uint8_t* to);

template <class G>
std::unique_ptr<core::Backend> open_reference(const core::Group& group);

}  // namespace warpmsm::host
