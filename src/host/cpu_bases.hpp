// The CPU back end: the bucket method, with a set of buckets to a thread.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/backend.hpp"
#include "core/scalar_codec.hpp"
#include "host/buckets.hpp"
#include "host/import.hpp"
#include "host/parallel.hpp"
#include "math/batch_store.hpp"
#include "math/fp.hpp"
#include "math/limbs64.hpp"
#include "math/multiples.hpp"
#include "math/subgroup.hpp"

namespace warpmsm::host {

template <class Form>
class CpuBases final : public core::ResidentBases {
  using G = typename Form::Group;
  using F = typename Form::F;
  using Fp = math::Fp<typename G::Base, math::Limbs64>;
  using Fr = math::Fp<typename G::Scalar, math::Limbs64>;
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;
  using Recoder = core::Recoder<typename G::Scalar>;
  using Recoded = typename Recoder::Recoded;

 public:
  CpuBases(const core::Group& group, core::Form form, const core::Recoding& table)
      : group_(group), form_(form), table_(table), bucket_set_(group.info(), table) {}

  /// False if a point does not exist in this form.
  bool import(const core::Source& source, int threads) {
    std::vector<math::Affine<F>> bases = import_points<G, Fp>(
        source.points, source.validation, threads, [](const math::Affine<F>& point) {
          return math::in_subgroup<G>(math::Xyzz<F>::from_affine(point));
        });
    const core::Recoding multiples = source.to_compute();
    if constexpr (std::is_same_v<Stored, math::Affine<F>>) {
      if (!multiples.has_table()) {
        points_ = std::move(bases);
        return true;
      }
    }

    constexpr std::size_t kPointsPerInversion = 1024;
    const std::size_t each = multiples.points_per_base();
    points_.resize(source.stored_points());
    std::atomic<bool> all_exist = true;
    parallel_ranges(
        bases.size(), kPointsPerInversion / each, threads, [&](std::size_t begin, std::size_t end) {
          std::vector<math::Xyzz<F>> batch((end - begin) * each);
          for (std::size_t i = begin; i < end; ++i) {
            multiples.write_multiples(math::Xyzz<F>::from_affine(bases[i]),
                                      &batch[(i - begin) * each]);
          }
          if (!math::store_batch<Form>(batch.data(), batch.size(), &points_[begin * each]))
            all_exist = false;
        });
    return all_exist;
  }

  /// Rows of like length share a plan, and go a limited number at a time to bound the memory.
  core::Results msm(std::span<const core::Row> rows,
                    const core::Settings& settings) const override {
    constexpr std::size_t kRowsAtOnce = 1024;
    std::map<int, std::vector<std::size_t>> by_length;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      by_length[static_cast<int>(std::bit_width(rows[i].scalars.size))].push_back(i);
    }
    std::vector<Sum> totals(rows.size());
    for (const auto& [bits, indices] : by_length) {
      for (std::size_t first = 0; first < indices.size(); first += kRowsAtOnce) {
        std::vector<core::Row> alike(std::min(kRowsAtOnce, indices.size() - first));
        for (std::size_t i = 0; i < alike.size(); ++i) alike[i] = rows[indices[first + i]];
        const std::vector<Sum> sums = row_totals(alike, settings);
        for (std::size_t i = 0; i < alike.size(); ++i) totals[indices[first + i]] = sums[i];
      }
    }
    return group_.finish(form_, std::as_bytes(std::span(totals)), 1, 0);
  }

  void export_points(std::size_t first, std::size_t count, std::size_t step,
                     std::uint8_t* raw) const override {
    group_.export_points(form_, std::as_bytes(std::span(points_).subspan(first, count)), step, raw);
  }

 private:
  struct Part {
    std::size_t row;
    std::size_t first_base;
    std::vector<Recoded> scalars;
  };

  std::vector<Sum> row_totals(std::span<const core::Row> rows,
                              const core::Settings& settings) const {
    const core::CpuPlan plan = core::plan_cpu(group_.info(), core::job_for(rows, form_, table_),
                                              settings.threads, settings.overrides);
    const Recoder recoder(plan.recoding, bucket_set_.digits.data());
    const std::vector<Part> parts = cut(rows, recoder, plan);

    const std::size_t sets = plan.recoding.sets;
    std::vector<Sum> sums(parts.size() * sets);
    parallel_for(sums.size(), plan.threads, [&](std::size_t task) {
      sums[task] =
          set_sum(parts[task / sets], static_cast<int>(task % sets), recoder, plan.recoding);
    });

    std::vector<Sum> row_sums(rows.size() * sets);
    for (std::size_t task = 0; task < sums.size(); ++task) {
      row_sums[parts[task / sets].row * sets + task % sets] += sums[task];
    }
    std::vector<Sum> totals(rows.size());
    parallel_for(rows.size(), plan.threads, [&](std::size_t row) {
      totals[row] =
          math::join_windows(&row_sums[row * sets], plan.recoding.sets, plan.recoding.window);
    });
    return totals;
  }

  static std::vector<Part> cut(std::span<const core::Row> rows, const Recoder& recoder,
                               const core::CpuPlan& plan) {
    std::vector<Part> parts;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t first = 0; first < rows[row].scalars.size; first += plan.part_terms) {
        const auto scalars = rows[row].scalars.slice(
            first, std::min(plan.part_terms, rows[row].scalars.size - first));
        Part& part = parts.emplace_back(
            Part{row, rows[row].offset + first, std::vector<Recoded>(scalars.size)});
        parallel_ranges(scalars.size, 8192, plan.threads, [&](std::size_t begin, std::size_t end) {
          for (std::size_t i = begin; i < end; ++i) {
            part.scalars[i] = recoder.recode(core::decode_scalar<Fr>(scalars[i], scalars.format));
          }
        });
      }
    }
    return parts;
  }

  Sum set_sum(const Part& part, int set, const Recoder& recoder,
              const core::Recoding& recoding) const {
    Buckets<Form> buckets(recoding.buckets);
    for (std::size_t i = 0; i < part.scalars.size(); ++i) {
      const Stored* multiples = &points_[(part.first_base + i) * table_.points_per_base()];
      recoder.for_each_digit(part.scalars[i], set, [&](core::Digit digit) {
        if (digit.bucket != 0)
          buckets.add(digit.bucket - 1, multiples[digit.point], digit.negative);
      });
    }
    return buckets.reduce(core::Weights::of(recoding, bucket_set_.weights.data()));
  }

  const core::Group& group_;
  core::Form form_;
  core::Recoding table_;
  core::BucketSetTables bucket_set_;
  std::vector<Stored> points_;
};

}  // namespace warpmsm::host
