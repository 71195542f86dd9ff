// Lists of products on the CPU.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "codec/scalar_codec.hpp"
#include "core/backend.hpp"
#include "host/cpu/decode_native.hpp"
#include "host/cpu/digit_table.hpp"
#include "math/curve/batch_inversion.hpp"
#include "plan/scalars/group_chains.hpp"
#include "plan/scalars/window_table.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

template <class G>
class CpuMul {
  using F = FastField<G>;
  using Form = ChainForm<G>;
  using Point = typename Form::Point;
  using Table = util::LargeVector<BatchPoint<G>>;
  using Fr = math::Fp<typename G::Scalar, math::Limbs64>;

 public:
  CpuMul(const core::Group& group, const LaneKernels<G>* lanes) : group_(group), lanes_(lanes) {}

  void run(const core::Products& products, const core::Settings& settings) const {
    const plan::MulJob job = products.job();
    const std::size_t looks = job.has_one_point && !job.has_one_scalar ? 64 : 0;
    const std::vector<int> lengths = group_.lengths_of(products.scalars, {products.count, looks});
    const plan::MulPlan plan =
        plan::plan_cpu_mul(group_.info(), job, lengths, lanes_ != nullptr, settings.overrides);
    const bool by_table = plan.method == plan::MulMethod::kWindowTable;
    const Table table =
        by_table ? build_table(import(products.source, settings).front(), plan.table, settings)
                 : Table{};

    // The products go chunk by chunk, so that the decoded points take little memory.
    constexpr std::size_t kCpuChunk = 1 << 16;
    for (std::size_t first = 0; first < products.count; first += kCpuChunk) {
      const std::size_t count = std::min(kCpuChunk, products.count - first);
      core::Settings of_chunk = settings;
      of_chunk.progress = settings.progress.part(count, products.count);
      const core::Products chunk = products.slice(first, count, group_.info());
      if (by_table) {
        from_table(table, plan.table, chunk, of_chunk);
      } else {
        by_chains(chunk, of_chunk);
      }
    }
  }

 private:
  /// This many results share an inversion, which makes its share of their cost small.
  static constexpr std::size_t kBatch = 256;

  util::LargeVector<DecodedPoint<G>> import(const core::Source& source,
                                            const core::Settings& settings) const {
    return decode_native(group_.info(), source, lanes_, settings.threads,
                         settings.progress.part(0, 1));
  }

  static auto scalar(const core::Products& products, std::size_t i) {
    return codec::decode_scalar<Fr>(products.scalars[i], products.scalars.format);
  }

  /// The chains of 0 and of ±1 would part ways with the other lanes.
  static bool is_beyond_one(const typename Fr::Int& value) {
    return math::centered<typename G::Scalar>(value).magnitude.bit_length() > 1;
  }

  void by_chains(const core::Products& products, const core::Settings& settings) const {
    const auto points = import(products.source, settings);
    const std::size_t stride = products.has_one_point() ? 0 : 1;
    write_all(products, settings, [&](std::size_t first, std::span<Point> results) {
      const DecodedPoint<G>* own = &points[first * stride];
      const std::vector<bool> done = in_eights(
          results.size(),
          [&](std::size_t i) {
            return lanes_ != nullptr && fits_lanes(own[i * stride]) &&
                   (products.chain || is_beyond_one(scalar(products, first + i)));
          },
          [&](const Items& items) {
            const auto from = pick(own, items, stride);
            const auto to = pick(results.data(), items);
            if (products.chain) {
              lanes_->run_chain(*products.chain, from, to);
            } else {
              lanes_->run_chains(regular_chains(products, first, items), from, to);
            }
            return true;
          });
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (done[i]) continue;
        results[i] = products.chain
                         ? math::run_chain<G>(*products.chain, Form::from_affine(own[i * stride]))
                         : plan::product_of<G, Form>(Point::from_affine(own[i * stride]),
                                                     scalar(products, first + i),
                                                     [&] { return own[i * stride]; });
      }
    });
  }

  /// All are as long as the longest of their scalars needs.
  static math::Eight<math::Chain> regular_chains(const core::Products& products, std::size_t first,
                                                 const Items& items) {
    math::Eight<plan::ScalarOf<G>> scalars;
    int bits = 0;
    for (int lane = 0; lane < math::kLanes; ++lane) {
      scalars[lane] = scalar(products, first + items[lane]);
      bits =
          std::max(bits, math::centered<typename G::Scalar>(scalars[lane]).magnitude.bit_length());
    }
    math::Eight<math::Chain> chains;
    for (int lane = 0; lane < math::kLanes; ++lane) {
      plan::append_regular_chain<G>(scalars[lane], 2 * bits <= Fr::Int::kBits ? bits : 0,
                                    chains[lane]);
    }
    return chains;
  }

  void from_table(const Table& table, const plan::Recoding& shape, const core::Products& products,
                  const core::Settings& settings) const {
    const plan::Recoder<typename G::Scalar> recoder(shape, nullptr);
    write_all(products, settings, [&](std::size_t first, std::span<Point> results) {
      // Each product is a bucket, which takes an entry for each window.
      auto sums = affine_buckets(results.size(), lanes_);
      EntryQueue queue(sums);
      queue.push_for_each(results.size(), shape.windows, [&](std::uint32_t i, const auto& push_if) {
        const auto recoded = recoder.recode(scalar(products, first + i));
        recoder.for_each_digit(recoded, 0, [&](plan::Digit digit) {
          if (digit.bucket == 0) return;
          push_if(true, {&table[plan::entry_of(digit, shape.windows)], i, digit.negative});
        });
      });
      queue.flush();
      sums.drain();
      for (std::uint32_t i = 0; i < results.size(); ++i) {
        results[i] = BatchForm<G>::to_point(value_of(sums.content(i)));
      }
    });
  }

  /// The threads share the windows, which do not depend on each other.
  Table build_table(const DecodedPoint<G>& point, const plan::Recoding& shape,
                    const core::Settings& settings) const {
    constexpr std::size_t kEntriesWorthAThread = 1024;
    const std::size_t windows = shape.windows;
    std::vector<Point> units(windows);
    shape.write_multiples(Point::from_affine(point), units.data());
    Table table = util::large_vector<BatchPoint<G>>(plan::entries_in(shape));
    math::convert_batch<BatchForm<G>>(units.data(), windows, table.data());
    util::parallel_ranges(
        windows,
        std::max(util::divide_up(windows, settings.threads), kEntriesWorthAThread / shape.buckets),
        settings.threads,
        [&](std::size_t begin, std::size_t end) {
          PairQueue<F> queue(pair_adder(lanes_));
          fill_digit_table(std::span(table), windows, begin, end, queue);
        },
        settings.progress.part(0, 1));
    return table;
  }

  /// multiply(first, results) computes the products from `first` on.
  void write_all(const core::Products& products, const core::Settings& settings,
                 const std::function<void(std::size_t, std::span<Point>)>& multiply) const {
    const auto addends = core::decoding_addends([&] {
      return products.addends ? import(*products.addends, settings)
                              : util::LargeVector<DecodedPoint<G>>{};
    });
    const std::size_t worth_a_thread = lanes_ != nullptr ? math::kLanes : 4;
    const std::size_t grain =
        std::clamp(util::divide_up(products.count, settings.threads), worth_a_thread, kBatch);
    const auto write_range = [&](std::size_t begin, std::size_t end) {
      std::vector<Point> results(end - begin);
      multiply(begin, results);
      for (std::size_t i = begin; i < end && !addends.empty(); ++i) {
        Point& result = results[i - begin];
        const auto addend = Form::from_affine(addends[addends.size() == 1 ? 0 : i]);
        if (!result.add_if_free(addend)) result.add_finite(addend);
      }
      write_raw<G>(results, products.raw + begin * group_.info().raw_point_bytes());
    };
    util::parallel_ranges(products.count, grain, settings.threads, write_range, settings.progress);
  }

  const core::Group& group_;
  const LaneKernels<G>* lanes_;
};

}  // namespace warpmsm::host
