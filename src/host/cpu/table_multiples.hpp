// The multiples of bases by powers of two, which a table keeps.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "host/cpu/lanes/lane_kernels.hpp"
#include "math/curve/batch_inversion.hpp"

namespace warpmsm::host {

/// Writes each base's points of the table, end to end.
template <class G>
void write_multiples(const plan::Recoding& table, std::span<const BatchPoint<G>> bases,
                     const LaneKernels<G>* lanes, BatchPoint<G>* multiples) {
  using Form = BatchForm<G>;
  const std::size_t each = table.points_per_base();
  const std::vector<bool> done = in_eights(
      bases.size(), [&](std::size_t i) { return lanes != nullptr && fits_lanes(bases[i]); },
      [&](const Items& items) {
        lanes->write_multiples(table, pick(bases.data(), items), pick(multiples, items, each));
        return true;
      });
  // Each run of the bases that are left shares an inversion.
  std::vector<typename Form::Point> run;
  for (std::size_t i = 0; i < bases.size(); ++i) {
    if (done[i]) continue;
    run.resize(run.size() + each);
    table.write_multiples(Form::to_point(bases[i]), &run[run.size() - each]);
    if (i + 1 < bases.size() && !done[i + 1]) continue;
    math::convert_batch<Form>(run.data(), run.size(), multiples + (i + 1) * each - run.size());
    run.clear();
  }
}

}  // namespace warpmsm::host
