#include <cstring>

#include "codec/point_codec.hpp"
#include "codec/scalar_codec.hpp"
#include "core/group.hpp"
#include "core/point_arithmetic_of.hpp"
#include "core/scalar_field_of.hpp"
#include "groups_to_compile.hpp"
#include "math/curve/batch_inversion.hpp"
#include "math/curve/forms.hpp"
#include "math/curve/multiples.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "math/groups/all_groups.hpp"
#include "math/scalar/glv.hpp"
#include "plan/scalars/group_chains.hpp"
#include "util/forks.hpp"

namespace warpmsm::core {
namespace {

template <math::GroupTraits G>
class GroupOf final : public Group {
  using Fp = math::Fp<typename G::Base, math::Limbs64>;
  using F = math::Coordinate<G, Fp>;
  using Fr = math::Fp<typename G::Scalar, math::Limbs64>;
  using Order = math::Modulus<typename G::Scalar>;
  using Codec = codec::PointCodec<G, Fp>;
  using Point = math::FullPoint<G, F>;
  using Affine = typename Codec::Affine;

 public:
  explicit GroupOf(std::string_view name)
      : Group({.name = name,
               .degree = G::kDegree,
               .element_bytes = sizeof(typename Fp::Int),
               .element_spare_bits = Fp::M::kSpareBits,
               .scalar_bytes = sizeof(typename Order::Int),
               .scalar_bits = Order::kBits,
               .order = Order::kValue.words,
               .has_edwards_image = G::kHasEdwardsImage,
               .half_scalar_bits = half_scalar_bits(),
               .native_form = G::kForm,
               .formats = G::kFormats,
               .has_cofactor = math::HasCofactor<G>},
              ScalarFieldOf<typename G::Scalar>::instance()) {}

  const PointArithmetic& points() const override { return points_; }

  math::RawPoint decode(const std::uint8_t* bytes, codec::PointFormat format,
                        codec::Validation validation) const override {
    return Codec::raw(affine(bytes, format, validation));
  }

  codec::PointFault check(const std::uint8_t* bytes, codec::PointFormat format,
                          codec::Validation validation) const override {
    Affine point;
    return Codec::decode(bytes, format, validation, point);
  }

  std::size_t recode(codec::PointView points, codec::Validation validation,
                     codec::PointFormat format, std::uint8_t* to) const override {
    for (std::size_t i = 0; i < points.size; ++i) {
      std::uint8_t* const place = to + i * format.bytes;
      const bool is_written = Codec::transcribe(points[i], points.format, format, place);
      if (is_written && validation == codec::Validation::kNone) continue;
      Affine point;
      if (Codec::decode(points[i], points.format, validation, point) != codec::PointFault::kNone)
        return i;
      if (!is_written) Codec::encode(point, format, place);
    }
    return points.size;
  }

  math::RawPoint add(const math::RawPoint& p, const math::RawPoint& q) const override {
    Point sum{};
    for (const math::RawPoint* term : {&p, &q}) {
      sum += Point::from_affine(affine(term->data(), {}, codec::Validation::kNone));
    }
    return Codec::raw(to_affine({sum}).front());
  }

  math::RawPoint generator() const override { return Codec::raw(math::generator<G, F>()); }

  math::RawPoint known_sum(std::span<const std::uint64_t> logs,
                           codec::ScalarView scalars) const override {
    using Int = typename Fr::Int;
    Fr log{};
    for (std::size_t i = 0; i < scalars.size; ++i) {
      log = log + Fr::from_integer(math::convert<Int>(math::BigInt<std::uint64_t, 1>{logs[i]})) *
                      Fr::from_integer(codec::decode_scalar<Fr>(scalars[i], scalars.format));
    }
    const Point sum = math::multiple(Point::from_affine(math::generator<G, F>()), log.to_integer());
    return Codec::raw(to_affine({sum}).front());
  }

  int length_of(const std::uint8_t* scalar, codec::ScalarFormat format) const override {
    const auto value = codec::decode_scalar<Fr>(scalar, format);
    const int bits = math::centered<typename G::Scalar>(value).magnitude.bit_length();
    return bits == 0 ? 0 : bits + 1;
  }

  math::Chain chain(const std::uint8_t* scalar, codec::ScalarFormat format,
                    bool searches) const override {
    return plan::chain_for<G>(codec::decode_scalar<Fr>(scalar, format), searches);
  }

  std::vector<math::RawPoint> finish(math::Form form, std::span<const std::byte> bytes, int sets,
                                     int window) const override {
    return math::with_form<G, F>(form, [&]<class PointForm>(PointForm) {
      using Sum = typename PointForm::Sum;
      std::vector<Sum> sums(bytes.size() / sizeof(Sum));
      std::memcpy(sums.data(), bytes.data(), bytes.size());
      std::vector<Point> totals;
      std::vector<math::RawPoint> points;
      for (std::size_t first = 0; first < sums.size(); first += sets) {
        const auto total = math::join_windows(&sums[first], sets, window);
        if constexpr (requires { PointForm::has_failed(total); }) {
          if (PointForm::has_failed(total)) return points;
        }
        totals.push_back(PointForm::to_point(total));
      }
      for (const auto& point : to_affine(totals)) points.push_back(Codec::raw(point));
      return points;
    });
  }

  void export_points(math::Form form, std::span<const std::byte> stored,
                     std::uint8_t* raw) const override {
    math::with_form<G, F>(form, [&]<class PointForm>(PointForm) {
      using Stored = typename PointForm::Stored;
      std::vector<Point> points;
      for (std::size_t at = 0; at < stored.size(); at += sizeof(Stored)) {
        Stored point;
        std::memcpy(&point, &stored[at], sizeof point);
        points.push_back(PointForm::to_point(point));
      }
      for (const auto& point : to_affine(points)) {
        Codec::encode(point, Codec::kRaw, raw);
        raw += info().raw_point_bytes();
      }
    });
  }

 private:
  static constexpr int half_scalar_bits() {
    if constexpr (G::kHasGlv) return math::Glv<typename G::Scalar>::kHalfBits;
    return 0;
  }

  static std::vector<Affine> to_affine(const std::vector<Point>& points) {
    std::vector<Affine> result(points.size());
    math::convert_batch<math::ToAffine<G, F>>(points.data(), points.size(), result.data());
    return result;
  }

  static Affine affine(const std::uint8_t* bytes, codec::PointFormat format,
                       codec::Validation validation) {
    Affine point;
    const codec::PointFault fault = Codec::decode(bytes, format, validation, point);
    if (fault != codec::PointFault::kNone) throw codec::BadPoint(0, fault);
    return point;
  }

  PointArithmeticOf<G> points_{info()};
};

}  // namespace

template <class G>
const Group& group_of(std::string_view name) {
  return util::made_once([name] { return GroupOf<G>(name); });
}

#define WARPMSM_GROUP_OF(G) template const Group& group_of<G>(std::string_view);
WARPMSM_FOR_EACH_GROUP(WARPMSM_GROUP_OF)

}  // namespace warpmsm::core
