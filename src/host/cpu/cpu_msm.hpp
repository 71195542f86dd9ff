// One MSM on the CPU, by the method that the planner picks for each kind of its terms.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/backend.hpp"
#include "host/cpu/bucket_method.hpp"
#include "host/cpu/digit_table_method.hpp"
#include "host/cpu/lanes/lane_kernels.hpp"
#include "host/cpu/native_points.hpp"
#include "host/cpu/projective_buckets.hpp"
#include "host/cpu/sorted_terms.hpp"
#include "host/cpu/straus.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "plan/cpu/cpu_planner.hpp"
#include "util/huge_pages.hpp"

namespace warpmsm::host {

template <math::GroupTraits G>
class CpuMsm {
  using Form = BatchForm<G>;
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;
  using Scalar = typename G::Scalar;
  using Terms = std::span<Term<Scalar>>;
  using Sorted = SortedTerms<math::Fp<Scalar, math::Limbs64>>;

 public:
  CpuMsm(const math::GroupInfo& group, const plan::Recoding& table, const LaneKernels<G>* lanes)
      : group_(group), table_(table), bucket_set_(group, table), lanes_(lanes) {}

  /// `points` are the stored points of all the bases.
  Sum operator()(const Stored* points, const core::Row& row, const core::Settings& settings) const {
    const std::size_t size = row.scalars.size;
    const std::size_t chunk = plan::cpu_chunk_terms(size, table_, settings.overrides);
    const std::size_t per_base = table_.points_per_base();
    Sum total{};
    for (std::size_t first = 0; first < size; first += chunk) {
      const core::Row part = row.slice(first, std::min(chunk, size - first));
      const util::Progress progress = settings.progress.part(part.scalars.size, size);
      const Multiples<Stored> bases{points + part.offset * per_base, per_base};
      const Sorted sorted = sort_by_length(part, bases, settings.threads, progress.part(0, 1));
      for (const TermList<Scalar>& list : sorted.lists()) {
        if (list.terms.empty()) continue;
        const plan::CpuPlan plan = plan_for(list, settings);
        total += sum_as_planned(plan, bases, list.terms,
                                progress.part(list.all_bits(), sorted.all_bits()));
      }
    }
    return total;
  }

 private:
  /// Much of a Groth16 key is the identity. The lanes would spend an addition on it, but without
  /// them it costs a copy, so there only a long scalar repays the look.
  Sorted sort_by_length(const core::Row& row, Multiples<Stored> bases, int threads,
                        const util::Progress& progress) const {
    const auto prune = [&](std::vector<Term<Scalar>>& terms, bool are_long) {
      if (are_long || lanes_ != nullptr) drop_identities(terms, bases);
    };
    return {row, prune, threads, progress};
  }

  /// Indexed bases lie anywhere, and waiting for each would take half as long as adding it.
  static void drop_identities(std::vector<Term<Scalar>>& terms, Multiples<Stored> bases) {
    constexpr std::size_t kFetchDistance = 16;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (i + kFetchDistance < terms.size()) prefetch(bases.of(terms[i + kFetchDistance].base));
      if (!bases.of(terms[i].base)->is_identity()) terms[kept++] = terms[i];
    }
    terms.resize(kept);
  }

  plan::CpuPlan plan_for(const TermList<Scalar>& list, const core::Settings& settings) const {
    const plan::Job job{.terms = list.terms.size(),
                        .table = table_,
                        .scalar_bits = plan::narrow_bits(group_, list.bits)};
    return plan::plan_cpu(group_, job, {settings.threads, lanes_ != nullptr}, settings.overrides);
  }

  /// The one place that picks the variant.
  Sum sum_as_planned(const plan::CpuPlan& plan, Multiples<Stored> bases, Terms terms,
                     const util::Progress& progress) const {
    if (plan.method == plan::CpuMethod::kStraus) {
      return by_parts(terms, plan.threads, progress, [&](Terms part) {
        return sum_by_straus<G>(bases, part, plan.recoding.window, plan.glv);
      });
    }
    if (plan.method == plan::CpuMethod::kDigitTables) {
      return by_parts(terms, plan.threads, progress, [&](Terms part) {
        const std::uint32_t starts[]{0, static_cast<std::uint32_t>(part.size())};
        return DigitTableMethod<G>({plan.recoding, plan.glv}, bases, {}, lanes_)
            .sum(part, starts, {})
            .front();
      });
    }
    Halves halves;
    if constexpr (G::kHasGlv) {
      if (plan.glv) {
        halves = split_by_glv(bases, terms, plan.threads);
        bases = {halves.points.data()};
        terms = halves.terms;
      }
    }
    const auto by_buckets = [&](const auto& make_buckets) {
      return sum_by_buckets(make_buckets, bases, terms, plan, bucket_set_, progress);
    };
    if (plan.method == plan::CpuMethod::kAffineBuckets) {
      return by_buckets([this](std::size_t count) { return affine_buckets(count, lanes_); });
    }
    return by_buckets([](std::size_t count) { return ProjectiveBuckets<Form>(count); });
  }

  /// Twice the terms with scalars half as long, on a copy of the points beside their images.
  struct Halves {
    util::LargeVector<Stored> points;
    util::LargeVector<Term<Scalar>> terms;
  };

  static Halves split_by_glv(Multiples<Stored> bases, Terms terms, int threads) {
    auto points = util::large_vector<Stored>(2 * terms.size());
    auto halves = util::large_vector<Term<Scalar>>(2 * terms.size());
    util::parallel_ranges(
        terms.size(), kTermsPerPassTask / 4, threads, [&](std::size_t begin, std::size_t end) {
          for (std::size_t i = begin; i < end; ++i) {
            auto next = static_cast<std::uint32_t>(2 * i);
            points[next] = *bases.of(terms[i].base);
            points[next + 1] = math::times_cube_root<G>(points[next]);
            for (const auto& half : math::Glv<Scalar>::split(terms[i].scalar.biased)) {
              halves[next] = {{half.magnitude, half.negative != terms[i].scalar.negated}, next};
              ++next;
            }
          }
        });
    return {std::move(points), std::move(halves)};
  }

  /// Gives each thread an equal part of the terms.
  static Sum by_parts(Terms terms, int threads, const util::Progress& progress,
                      const std::function<Sum(Terms)>& sum_part) {
    const std::size_t share = util::divide_up(terms.size(), threads);
    std::vector<Sum> sums(threads);
    util::parallel_ranges(
        terms.size(), share, threads,
        [&](std::size_t begin, std::size_t end) {
          sums[begin / share] = sum_part(terms.subspan(begin, end - begin));
        },
        progress);
    Sum total{};
    for (const Sum& sum : sums) total += sum;
    return total;
  }

  const math::GroupInfo& group_;
  plan::Recoding table_;
  plan::BucketSetTables bucket_set_;
  const LaneKernels<G>* lanes_;
};

}  // namespace warpmsm::host
