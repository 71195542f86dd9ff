// Lists of products on the CPU.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "codec/scalar_codec.hpp"
#include "core/backend.hpp"
#include "host/cpu/native_points.hpp"
#include "math/curve/batch_inversion.hpp"
#include "plan/scalars/group_chains.hpp"
#include "plan/scalars/window_table.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

template <class G>
class CpuMul {
  using F = FastField<G>;
  using Form = FastForm<G>;
  using Point = typename Form::Point;
  using Stored = typename Form::Stored;
  using Codec = codec::PointCodec<G, math::Fp<typename G::Base, math::Limbs64>>;
  using Fr = math::Fp<typename G::Scalar, math::Limbs64>;

 public:
  static void run(const core::Group& group, const core::Products& products,
                  const core::Settings& settings) {
    const plan::MulPlan plan = plan::plan_cpu_mul(group.info(), products.job(), settings.overrides);
    if (plan.method == plan::MulMethod::kWindowTable) {
      return by_table(products, plan.table, settings);
    }

    // The products go chunk by chunk, so that the decoded points take little memory.
    constexpr std::size_t kCpuChunk = 1 << 16;
    for (std::size_t first = 0; first < products.count; first += kCpuChunk) {
      const std::size_t count = std::min(kCpuChunk, products.count - first);
      core::Settings of_chunk = settings;
      of_chunk.progress = settings.progress.part(count, products.count);
      by_chains(group, products.slice(first, count, group.info()), of_chunk);
    }
  }

 private:
  /// This many results share an inversion, which makes its share of their cost small.
  static constexpr std::size_t kBatch = 256;

  static std::vector<Stored> import(const core::Products& products,
                                    const core::Settings& settings) {
    return decode_native<G>(products.source, settings.threads, settings.progress.part(0, 1));
  }

  static void by_chains(const core::Group& group, const core::Products& products,
                        const core::Settings& settings) {
    const std::vector<Stored> points = import(products, settings);
    const codec::ScalarView& scalars = products.scalars;
    write_all(products, settings, [&](std::size_t i) {
      return math::run_chain<G>(
          products.chain ? *products.chain : group.chain(scalars[i], scalars.format, false),
          points[products.has_one_point() ? 0 : i]);
    });
  }

  static void by_table(const core::Products& products, const plan::Recoding& shape,
                       const core::Settings& settings) {
    const std::vector<Stored> table =
        build_table(import(products, settings).front(), shape, settings);
    const plan::Recoder<typename G::Scalar> recoder(shape, nullptr);
    write_all(products, settings, [&](std::size_t i) {
      const auto scalar = codec::decode_scalar<Fr>(products.scalars[i], products.scalars.format);
      return plan::product_by_table<Point>(table.data(), shape.windows, recoder, scalar);
    });
  }

  static std::vector<Stored> build_table(const Stored& point, const plan::Recoding& shape,
                                         const core::Settings& settings) {
    const std::size_t windows = shape.windows;
    std::vector<Point> units(windows);
    shape.write_multiples(Form::to_point(point), units.data());

    std::vector<Stored> table(plan::entries_in(shape));
    const auto fill_digits = [&](std::size_t begin, std::size_t end) {
      std::vector<Point> entries;
      entries.reserve((end - begin) * windows);
      for (const Point& unit : units) {
        entries.push_back(
            math::multiple(unit, math::Integer<1>{static_cast<std::uint32_t>(begin + 1)}));
      }
      for (std::size_t i = 0; entries.size() < (end - begin) * windows; ++i) {
        entries.push_back(Point(entries[i]) += units[i % windows]);
      }
      math::convert_batch<Form>(entries.data(), entries.size(), &table[begin * windows]);
    };
    util::parallel_ranges(shape.buckets, kBatch, settings.threads, fill_digits,
                          settings.progress.part(0, 1));
    return table;
  }

  static void write_all(const core::Products& products, const core::Settings& settings,
                        const std::function<Point(std::size_t)>& product) {
    constexpr std::size_t kWorthAThread = 4;
    const std::size_t grain =
        std::clamp(util::divide_up(products.count, settings.threads), kWorthAThread, kBatch);
    const auto write_range = [&](std::size_t begin, std::size_t end) {
      std::vector<Point> results(end - begin);
      for (std::size_t i = begin; i < end; ++i) results[i - begin] = product(i);
      std::vector<typename Codec::Affine> affine(results.size());
      math::convert_batch<math::ToAffine<math::AdditionGroup<G>, F>>(results.data(), results.size(),
                                                                     affine.data());
      for (std::size_t i = begin; i < end; ++i) {
        Codec::encode(affine[i - begin], Codec::kRaw, products.raw + i * Codec::kRaw.bytes);
      }
    };
    util::parallel_ranges(products.count, grain, settings.threads, write_range, settings.progress);
  }
};

}  // namespace warpmsm::host
