#include "support/oracle.hpp"

#include <array>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <random>
#include <thread>

#include "build_config.hpp"
#include "codec/point_codec.hpp"
#include "host/reference/barrett.hpp"
#include "host/reference/projective.hpp"
#include "math/curve/batch_inversion.hpp"
#include "math/curve/forms.hpp"
#include "math/curve/multiples.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace warpmsm::testing {
namespace {

template <class Task>
void in_parallel(std::size_t count, const Task& task) {
  util::parallel_ranges(count, 4096, static_cast<int>(std::thread::hardware_concurrency()), task);
}

Scalar magnitude(std::int64_t value) {
  return math::convert<Scalar>(
      math::BigInt<std::uint64_t, 1>{static_cast<std::uint64_t>(std::abs(value))});
}

template <class G>
class OracleOf final : public Oracle {
  using Fp = math::Fp<typename G::Base, math::Limbs64>;
  using F = math::Coordinate<G, Fp>;
  using Codec = codec::PointCodec<G, Fp>;
  using Point = math::FullPoint<G, F>;
  using PlainFp = math::BarrettFp<typename G::Base>;
  using PlainF = math::Coordinate<G, PlainFp>;
  using PlainFr = math::BarrettFp<typename G::Scalar>;
  using Int = typename PlainFr::Int;

 public:
  Scalar order() const override { return math::convert<Scalar>(G::Scalar::kModulus); }

  std::vector<std::uint8_t> raw(std::span<const Scalar> scalars) const override {
    std::vector<std::uint8_t> bytes(scalars.size() * sizeof(Int));
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      std::memcpy(&bytes[i * sizeof(Int)], &scalars[i], sizeof(Int));
    }
    return bytes;
  }

  std::vector<std::uint8_t> points(std::span<const std::int64_t> logs) const override {
    constexpr std::size_t kStride = Codec::kRaw.bytes;
    std::vector<std::uint8_t> bytes(logs.size() * kStride);
    in_parallel(logs.size(), [&](std::size_t begin, std::size_t end) {
      const std::vector<Point> multiples = walk(logs.subspan(begin, end - begin));
      std::vector<typename Codec::Affine> affine(multiples.size());
      math::convert_batch<math::ToAffine<G, F>>(multiples.data(), multiples.size(), affine.data());
      for (std::size_t i = 0; i < multiples.size(); ++i) {
        Codec::encode(affine[i], Codec::kRaw, &bytes[(begin + i) * kStride]);
      }
    });
    return bytes;
  }

  math::RawPoint sum(std::span<const std::int64_t> logs,
                     std::span<const Scalar> scalars) const override {
    PlainFr total{};
    std::mutex mutex;
    in_parallel(scalars.size(), [&](std::size_t begin, std::size_t end) {
      PlainFr part{};
      for (std::size_t i = begin; i < end; ++i) {
        const PlainFr term = PlainFr::from_integer(math::convert<Int>(magnitude(logs[i]))) *
                             PlainFr::from_integer(math::convert<Int>(scalars[i]));
        part = logs[i] < 0 ? part - term : part + term;
      }
      const std::lock_guard lock(mutex);
      total = total + part;
    });
    const auto generator = math::Projective<G, PlainF>::from_affine(math::generator<G, PlainF>());
    return codec::PointCodec<G, PlainFp>::raw(
        math::multiple(generator, total.to_integer()).to_affine());
  }

 private:
  /// Reaches each multiple from the one before, and reuses a step that repeats.
  static std::vector<Point> walk(std::span<const std::int64_t> logs) {
    const auto generator = math::generator<G, F>();
    std::vector<Point> multiples;
    Point point{};
    Point step{};
    std::int64_t at = 0;
    std::int64_t step_log = 0;
    for (const std::int64_t log : logs) {
      if (log - at != step_log) {
        step_log = log - at;
        step = math::multiple(Point::from_affine(step_log < 0 ? -generator : generator),
                              magnitude(step_log));
      }
      multiples.push_back(point += step);
      at = log;
    }
    return multiples;
  }
};

struct NamedOracle {
  std::string_view name;
  const Oracle& oracle;
};

template <class G>
const OracleOf<G> kOracle;

template <class... G>
auto all_oracles(GroupList<G...> /*groups*/) {
  return std::array{NamedOracle{kGroupName<G>, kOracle<G>}...};
}

}  // namespace

const Oracle& Oracle::of(std::string_view group) {
  static const auto oracles = all_oracles(Groups{});
  return util::find_named(oracles, "group", group).oracle;
}

std::vector<std::int64_t> distinct_logs(std::size_t count) {
  constexpr std::int64_t kFirst = 0x1b87'3593'cc9e'2d51;
  constexpr std::int64_t kStep = 0x2545'f491;
  std::vector<std::int64_t> logs(count);
  for (std::size_t i = 0; i < count; ++i) logs[i] = kFirst + static_cast<std::int64_t>(i) * kStep;
  return logs;
}

std::vector<Scalar> random_scalars(const Oracle& oracle, std::size_t count,
                                   Distribution distribution) {
  const Scalar order = oracle.order();
  const int words = (order.bit_length() + 31) / 32;
  const int spare_bits = 32 * words - order.bit_length();
  std::vector<Scalar> scalars(count);
  in_parallel(count, [&](std::size_t begin, std::size_t end) {
    std::mt19937 random(count + begin);
    for (std::size_t i = begin; i < end; ++i) {
      do {
        for (int word = 0; word < words; ++word) scalars[i][word] = random();
        scalars[i][words - 1] >>= spare_bits;
      } while (!(scalars[i] < order));
      if (distribution == Distribution::kBytes) scalars[i] = {scalars[i][0] % 256};
      if (distribution == Distribution::kShorts) scalars[i] = {scalars[i][0] % 65536};
      if (distribution == Distribution::kWitness && random() % 10 != 0) {
        scalars[i] = {static_cast<std::uint32_t>(random() % 2)};
      }
    }
  });
  if (distribution == Distribution::kEqual && count > 0) scalars.assign(count, Scalar(scalars[0]));
  return scalars;
}

}  // namespace warpmsm::testing
