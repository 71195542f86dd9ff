// Bases, and their table, in the host's memory.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/backend.hpp"
#include "host/cpu/cpu_msm.hpp"
#include "host/cpu/decode_native.hpp"
#include "math/curve/batch_inversion.hpp"
#include "plan/row_waves.hpp"
#include "util/huge_pages.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

template <math::GroupTraits G>
class CpuBases final : public core::ResidentBases {
  using Form = FastForm<G>;
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;

 public:
  CpuBases(const core::Group& group, const core::Source& source, const core::Settings& settings,
           const LaneKernels<G>* lanes)
      : group_(group), lanes_(lanes), msm_(group.info(), source.table, lanes_) {
    const plan::Recoding multiples = source.to_compute();
    const std::size_t decoding_percent = multiples.has_table() ? 5 : 100;
    auto bases = decode_native(group_.info(), source, lanes_, settings.threads,
                               settings.progress.part(decoding_percent, 100));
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
          write_multiples(multiples, std::span(bases).subspan(begin, end - begin),
                          &points_[begin * each]);
        },
        settings.progress.part(100 - decoding_percent, 100));
  }

  core::Sums msm(std::span<const core::Row> rows, const core::Settings& settings) const override {
    const std::uint64_t terms = core::terms_in(rows);
    std::vector<std::uint64_t> costs;
    for (const core::Row& row : rows) {
      const util::Sample sample(row.scalars.size, plan::kSamplesOfRow);
      costs.push_back(plan::cost_in_terms(row.scalars.size, group_.lengths_of(row.scalars, sample),
                                          group_.info().scalar_bits));
    }
    std::vector<Sum> totals(rows.size());
    for (const plan::Wave& wave : plan::share_rows(costs, settings.threads)) {
      util::parallel_for(
          wave.rows.size(), wave.at_once,
          [&](std::size_t i) {
            const auto [row, threads] = wave.rows[i];
            core::Settings of_row = settings;
            of_row.threads = threads;
            of_row.progress = settings.progress.part(rows[row].scalars.size, terms);
            totals[row] = msm_(points_.data(), rows[row], of_row);
          },
          settings.progress);
    }
    return group_.finish(G::kForm, std::as_bytes(std::span(totals)), 1, 0);
  }

  void export_points(std::size_t first, std::size_t count, std::uint8_t* raw) const override {
    group_.export_points(G::kForm, std::as_bytes(std::span(points_).subspan(first, count)), raw);
  }

 private:
  void write_multiples(const plan::Recoding& table, std::span<const Stored> bases,
                       Stored* multiples) const {
    const std::size_t each = table.points_per_base();
    const std::vector<bool> done = in_eights(
        bases.size(), [&](std::size_t i) { return lanes_ != nullptr && fits_lanes(bases[i]); },
        [&](const Items& items) {
          lanes_->write_multiples(table, pick(bases.data(), items), pick(multiples, items, each));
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

  const core::Group& group_;
  const LaneKernels<G>* lanes_;
  CpuMsm<G> msm_;
  util::LargeVector<Stored> points_;
};

}  // namespace warpmsm::host
