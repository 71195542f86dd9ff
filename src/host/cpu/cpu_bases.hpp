// Bases, and their table, in the host's memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/backend.hpp"
#include "host/cpu/cpu_msm.hpp"
#include "host/cpu/decode_native.hpp"
#include "host/cpu/row_shapes.hpp"
#include "host/cpu/short_row_sums.hpp"
#include "util/huge_pages.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

template <math::GroupTraits G>
class CpuBases final : public core::ResidentBases {
  using Form = BatchForm<G>;
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;

 public:
  CpuBases(const core::Group& group, const core::Source& source, const core::Settings& settings,
           const LaneKernels<G>* lanes)
      : group_(group),
        lanes_(lanes),
        table_(source.table),
        msm_(group.info(), source.table, lanes_) {
    const plan::Recoding multiples = source.to_compute();
    const std::size_t decoding_percent = multiples.has_table() ? 5 : 100;
    const util::Progress decoding = settings.progress.part(decoding_percent, 100);
    auto bases =
        to_batch_form<G>(decode_native(group_.info(), source, lanes_, settings.threads, decoding),
                         lanes_, settings.threads, decoding);
    if (!multiples.has_table()) {
      points_ = std::move(bases);
      return;
    }

    constexpr std::size_t kPointsPerInversion = 1024;
    const std::size_t each = multiples.points_per_base();
    points_ = util::large_vector<Stored>(source.stored_points());
    util::parallel_ranges(
        bases.size(), util::divide_up(kPointsPerInversion / each, math::kLanes) * math::kLanes,
        settings.threads,
        [&](std::size_t begin, std::size_t end) {
          write_multiples<G>(multiples, std::span(bases).subspan(begin, end - begin), lanes_,
                             &points_[begin * each]);
        },
        settings.progress.part(100 - decoding_percent, 100));
  }

  /// Short rows are summed together, and the others one by one.
  core::Sums msm(std::span<const core::Row> rows, const core::Settings& settings) const override {
    const std::uint64_t terms = core::terms_in(rows);
    const plan::ShortRowsPlan plan =
        plan::plan_short_rows(group_.info(), extents_of(group_, rows), table_,
                              {settings.threads, lanes_ != nullptr}, settings.overrides);
    std::vector<Sum> totals(rows.size());
    util::parallel_for(
        plan.tasks.size(), plan.threads,
        [&](std::size_t task) {
          std::uint64_t some = 0;
          for (const std::size_t row : plan.tasks[task]) some += rows[row].scalars.size;
          ShortRowSums<G>({points_.data(), std::size_t(table_.points_per_base())}, rows,
                          plan.tasks[task])
              .add_to(totals, group_.info(), lanes_, settings.overrides,
                      settings.progress.part(some, terms));
        },
        settings.progress);

    for (const plan::Wave& wave : waves_of(group_, rows, plan.others, settings.threads)) {
      util::parallel_for(
          wave.rows.size(), wave.at_once,
          [&](std::size_t i) {
            const std::size_t row = plan.others[wave.rows[i].row];
            core::Settings of_row = settings;
            of_row.threads = wave.rows[i].threads;
            of_row.progress = settings.progress.part(rows[row].scalars.size, terms);
            totals[row] = msm_(points_.data(), rows[row], of_row);
          },
          settings.progress);
    }
    return group_.finish(G::kForm, std::as_bytes(std::span(totals)), 1, 0);
  }

  void export_points(std::size_t first, std::size_t count, std::uint8_t* raw) const override {
    std::vector<Sum> points(count);
    std::ranges::transform(std::span(points_).subspan(first, count), points.begin(),
                           [](const Stored& point) { return Form::to_point(point); });
    write_raw<G>(points, raw);
  }

 private:
  const core::Group& group_;
  const LaneKernels<G>* lanes_;
  plan::Recoding table_;
  CpuMsm<G> msm_;
  util::LargeVector<Stored> points_;
};

}  // namespace warpmsm::host
