// Compiled once for each group, which WARPMSM_GROUP names.
#include <cstring>

#include "core/forms.hpp"
#include "core/group.hpp"
#include "core/point_codec.hpp"
#include "math/batch_store.hpp"
#include "math/fp.hpp"
#include "math/glv.hpp"
#include "math/groups.hpp"
#include "math/limbs64.hpp"
#include "math/multiples.hpp"
#include "math/xyzz.hpp"

namespace warpmsm::core {
namespace {

template <class G>
class GroupOf final : public Group {
  using Fp = math::Fp<typename G::Base, math::Limbs64>;
  using F = math::Coordinate<G, Fp>;
  using Order = math::Modulus<typename G::Scalar>;
  using Codec = PointCodec<G, Fp>;
  using Xyzz = math::Xyzz<F>;

 public:
  explicit GroupOf(std::string_view name)
      : Group({.name = name,
               .degree = G::kDegree,
               .element_bytes = sizeof(typename Fp::Int),
               .element_spare_bits = Fp::M::kSpareBits,
               .scalar_bytes = sizeof(typename Order::Int),
               .scalar_bits = Order::kBits,
               .order = Order::kValue.words,
               .has_edwards_form = math::HasEdwardsForm<G>,
               .half_scalar_bits = math::Glv<typename G::Scalar>::kHalfBits}) {}

  RawPoint decode(const std::uint8_t* bytes, PointFormat format) const override {
    return Codec::raw(affine(bytes, format));
  }

  std::vector<std::uint8_t> encode(const RawPoint& point, PointFormat format) const override {
    std::vector<std::uint8_t> bytes(format.bytes);
    Codec::encode(affine(point.data(), {}, Validation::kNone), format, bytes.data());
    return bytes;
  }

  RawPoint add(const RawPoint& p, const RawPoint& q) const override {
    Xyzz sum{};
    for (const RawPoint* term : {&p, &q}) sum += affine(term->data(), {}, Validation::kNone);
    return Codec::raw(sum.to_affine());
  }

  Results finish(Form form, std::span<const std::byte> bytes, int sets, int window) const override {
    return with_form<G, F>(form, [&]<class PointForm>(PointForm) -> Results {
      using Sum = typename PointForm::Sum;
      std::vector<Sum> sums(bytes.size() / sizeof(Sum));
      std::memcpy(sums.data(), bytes.data(), bytes.size());
      std::vector<Xyzz> totals;
      for (std::size_t first = 0; first < sums.size(); first += sets) {
        const auto total = math::join_windows(&sums[first], sets, window);
        if (PointForm::has_failed(total)) return std::nullopt;
        totals.push_back(PointForm::to_xyzz(total));
      }
      std::vector<RawPoint> points;
      for (const auto& point : to_affine(totals)) points.push_back(Codec::raw(point));
      return points;
    });
  }

  void export_points(Form form, std::span<const std::byte> stored, std::size_t step,
                     std::uint8_t* raw) const override {
    with_form<G, F>(form, [&]<class PointForm>(PointForm) {
      using Stored = typename PointForm::Stored;
      std::vector<Xyzz> points;
      for (std::size_t at = 0; at < stored.size(); at += step * sizeof(Stored)) {
        Stored point;
        std::memcpy(&point, &stored[at], sizeof point);
        points.push_back(PointForm::to_xyzz(point));
      }
      for (const auto& point : to_affine(points)) {
        Codec::encode(point, Codec::kRaw, raw);
        raw += info().raw_point_bytes();
      }
    });
  }

 private:
  static std::vector<math::Affine<F>> to_affine(const std::vector<Xyzz>& points) {
    std::vector<math::Affine<F>> result(points.size());
    math::store_batch<math::Weierstrass<G, F>>(points.data(), points.size(), result.data());
    return result;
  }

  static math::Affine<F> affine(const std::uint8_t* bytes, PointFormat format,
                                Validation validation = Validation::kOnCurve) {
    math::Affine<F> point;
    const PointFault fault = Codec::decode(bytes, format, validation, point);
    if (fault != PointFault::kNone) refuse_point(0, fault);
    return point;
  }
};

}  // namespace

template <class G>
const Group& group_of(std::string_view name) {
  static const GroupOf<G> group(name);
  return group;
}

template const Group& group_of<math::WARPMSM_GROUP>(std::string_view);

}  // namespace warpmsm::core
