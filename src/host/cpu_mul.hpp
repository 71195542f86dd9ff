// Lists of products on the CPU.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "core/backend.hpp"
#include "core/chains.hpp"
#include "core/parallel.hpp"
#include "core/scalar_codec.hpp"
#include "core/window_table.hpp"
#include "host/import.hpp"
#include "math/batch_store.hpp"

namespace warpmsm::host {

template <class G>
class CpuMul {
  using F = FastField<G>;
  using Form = math::NativeForm<G, F>;
  using Point = typename Form::Point;
  using Stored = typename Form::Stored;
  using Codec = core::PointCodec<G, math::Fp<typename G::Base, math::Limbs64>>;
  using Fr = math::Fp<typename G::Scalar, math::Limbs64>;

 public:
  static void run(const core::Group& group, const core::Products& products,
                  const core::Settings& settings) {
    const core::MulPlan plan = core::plan_cpu_mul(group.info(), products.job(), settings.overrides);
    const std::vector<Stored> points =
        import_native<G>(products.source, settings.threads, settings.progress.part(0, 1));
    const core::ScalarView& scalars = products.scalars;

    if (plan.method == core::MulMethod::kWindowTable) {
      const std::vector<Stored> table = build_table(points.front(), plan.table, settings);
      const core::Recoder<typename G::Scalar> recoder(plan.table, nullptr);
      write_all(products, settings, [&](std::size_t i) {
        return core::product_by_table<Point>(table.data(), plan.table.windows, recoder,
                                             core::decode_scalar<Fr>(scalars[i], scalars.format));
      });
    } else if (plan.method == core::MulMethod::kOneChain) {
      const math::Chain chain = products.chain(group, plan, settings.overrides);
      write_all(products, settings,
                [&](std::size_t i) { return math::run_chain<G>(chain, points[i]); });
    } else {
      write_all(products, settings, [&](std::size_t i) {
        return math::run_chain<G>(group.chain(scalars[i], scalars.format, false),
                                  points[products.has_one_point() ? 0 : i]);
      });
    }
  }

 private:
  /// Enough to make an inversion's share small.
  static constexpr std::size_t kBatch = 256;

  static std::vector<Stored> build_table(const Stored& point, const core::Recoding& shape,
                                         const core::Settings& settings) {
    const std::size_t windows = shape.windows;
    std::vector<Point> units(windows);
    shape.write_multiples(Form::to_point(point), units.data());

    std::vector<Stored> table(core::entries_in(shape));
    const auto fill_digits = [&](std::size_t begin, std::size_t end) {
      std::vector<Point> entries;
      for (const Point& unit : units) {
        entries.push_back(
            math::multiple(unit, math::Integer<1>{static_cast<std::uint32_t>(begin + 1)}));
      }
      for (std::size_t i = 0; entries.size() < (end - begin) * windows; ++i) {
        entries.push_back(Point(entries[i]) += units[i % windows]);
      }
      math::store_batch<Form>(entries.data(), entries.size(), &table[begin * windows]);
    };
    core::parallel_ranges(shape.buckets, kBatch, settings.threads, fill_digits,
                          settings.progress.part(0, 1));
    return table;
  }

  static void write_all(const core::Products& products, const core::Settings& settings,
                        const std::function<Point(std::size_t)>& product) {
    constexpr std::size_t kWorthAThread = 4;
    const std::size_t grain =
        std::clamp(core::divide_up(products.count, settings.threads), kWorthAThread, kBatch);
    const auto write_range = [&](std::size_t begin, std::size_t end) {
      std::vector<Point> results(end - begin);
      for (std::size_t i = begin; i < end; ++i) results[i - begin] = product(i);
      std::vector<typename Codec::Affine> affine(results.size());
      math::store_batch<math::ToAffine<G, F>>(results.data(), results.size(), affine.data());
      for (std::size_t i = begin; i < end; ++i) {
        Codec::encode(affine[i - begin], Codec::kRaw, products.raw + i * Codec::kRaw.bytes);
      }
    };
    core::parallel_ranges(products.count, grain, settings.threads, write_range, settings.progress);
  }
};

}  // namespace warpmsm::host
