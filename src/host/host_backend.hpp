#pragma once

#include <algorithm>

#include "core/backend.hpp"
#include "core/cpu_planner.hpp"

namespace warpmsm::host {

/// What the two back ends on the host share.
class HostBackend : public core::Backend {
 public:
  explicit HostBackend(const core::Group& group) : group_(group) {}

  /// Piece by piece, so that the decoded points take little memory.
  core::RawPoint msm(core::PointView points, core::Validation validation, core::ScalarView scalars,
                     const core::Settings& settings) const override {
    const std::size_t piece = core::cpu_piece_terms(points.size, {}, settings.overrides);
    core::RawPoint total;
    for (std::size_t first = 0; first < points.size; first += piece) {
      const std::size_t count = std::min(piece, points.size - first);
      const core::Source source{points.slice(first, count), validation, {}, false, first};
      const core::Row row{scalars.slice(first, count)};
      const core::RawPoint sum =
          only_point(import(source, core::Form::kWeierstrass, settings)->msm({&row, 1}, settings));
      total = first == 0 ? sum : group_.add(total, sum);
    }
    return total;
  }

 protected:
  const core::Group& group() const { return group_; }

 private:
  const core::Group& group_;
};

}  // namespace warpmsm::host
