// The arithmetic of single points, for one group.
#pragma once

#include <atomic>
#include <cstring>
#include <vector>

#include "codec/point_codec.hpp"
#include "codec/scalar_codec.hpp"
#include "core/generator_table.hpp"
#include "core/point_arithmetic.hpp"
#include "math/curve/batch_inversion.hpp"
#include "math/curve/forms.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "plan/scalars/group_chains.hpp"
#include "util/forks.hpp"

namespace warpmsm::core {

template <math::GroupTraits G>
class PointArithmeticOf final : public PointArithmetic {
  using Fp = math::Fp<typename G::Base, math::Limbs64>;
  using F = math::Coordinate<G, Fp>;
  using Fr = math::Fp<typename G::Scalar, math::Limbs64>;
  using Codec = codec::PointCodec<G, Fp>;
  using Affine = typename Codec::Affine;
  using Form = math::NativeForm<math::AdditionGroup<G>, F>;
  using Point = typename Form::Point;
  using Table = GeneratorTable<Form, typename G::Scalar>;
  static_assert(sizeof(Point) <= sizeof(Coordinates), "enlarge detail::PointCoordinates");

 public:
  using PointArithmetic::PointArithmetic;

  void decode(const std::uint8_t* bytes, codec::PointFormat format, codec::Validation validation,
              Coordinates& point) const override {
    Affine decoded;
    const codec::PointFault fault = Codec::decode(bytes, format, validation, decoded);
    if (fault != codec::PointFault::kNone) throw codec::BadPoint(0, fault);
    store(Point::from_affine(decoded), point);
  }

  void encode(const Coordinates& p, codec::PointFormat format, std::uint8_t* bytes) const override {
    Codec::encode(to_affine(load(p)), format, bytes);
  }

  void make_affine(std::span<Coordinates* const> points) const override {
    std::vector<Coordinates*> places;
    std::vector<Point> projective;
    for (Coordinates* const place : points) {
      const Point point = load(*place);
      if (is_affine(point)) continue;
      places.push_back(place);
      projective.push_back(point);
    }
    if (places.empty()) return;
    std::vector<Affine> affine(places.size());
    to_affine(projective.data(), projective.size(), affine.data());
    for (std::size_t i = 0; i < places.size(); ++i) {
      store(Point::from_affine(affine[i]), *places[i]);
    }
  }

  void set_generator(Coordinates& point) const override { store(generator(), point); }
  void set_identity(Coordinates& point) const override { store(Point{}, point); }

  bool is_identity(const Coordinates& p) const override { return load(p).is_identity(); }

  bool are_equal(const Coordinates& first, const Coordinates& second) const override {
    if (std::memcmp(first.bytes, second.bytes, sizeof(Point)) == 0) return true;
    const Point p = load(first);
    const Point q = load(second);
    if (is_affine(p) && is_affine(q)) return p.x == q.x && p.y == q.y;
    if constexpr (math::IsEdwards<G>) {
      return p.x * q.z == q.x * p.z && p.y * q.z == q.y * p.z;
    } else {
      if (p.is_identity() || q.is_identity()) return p.is_identity() == q.is_identity();
      return p.x * q.zz == q.x * p.zz && p.y * q.zzz == q.y * p.zzz;
    }
  }

  void add(const Coordinates& first, const Coordinates& second, Coordinates& sum) const override {
    Point p = load(first);
    const Point q = load(second);
    // Points off the curve can give coordinates that no bytes stand for. Those become the point
    // whose bytes are (0, 0).
    if constexpr (math::IsEdwards<G>) {
      p += q;
      if (p.z.is_zero()) p = Point::from_affine({});
    } else {
      if (is_affine(q)) {
        p += Affine{q.x, q.y};
      } else {
        p += q;
      }
      if (p.is_identity() || Affine{p.x, p.y}.is_identity()) p = {};
    }
    store(p, sum);
  }

  void negate(const Coordinates& p, Coordinates& negative) const override {
    store(-load(p), negative);
  }

  void multiply(const Coordinates& p, const std::uint8_t* scalar, codec::ScalarFormat format,
                Coordinates& product) const override {
    store(times(load(p), codec::decode_scalar<Fr>(scalar, format)), product);
  }

 private:
  Point times(const Point& p, const typename Fr::Int& k) const {
    if (is_generator(p) && table_pays()) {
      return util::made_once([this] { return Table(info(), generator()); }).times(k);
    }
    return plan::product_of<G, Form>(p, k, [&] { return to_affine(p); });
  }

  /// The table waits until the products without it have cost as much, so a few never pay for it.
  bool table_pays() const {
    return products_of_generator_.load(std::memory_order_relaxed) >= Table::kCostInProducts ||
           products_of_generator_.fetch_add(1, std::memory_order_relaxed) >= Table::kCostInProducts;
  }

  static Point generator() { return Point::from_affine(math::generator<G, F>()); }

  static bool is_generator(const Point& p) {
    const Affine g = math::generator<G, F>();
    return p.x == g.x && p.y == g.y && is_affine(p);
  }

  /// Whether x and y are the affine coordinates as they stand. It knows 1 only by the bytes that
  /// decoding gives it, which is enough to pick a shortcut.
  static bool is_affine(const Point& p) {
    if constexpr (math::IsEdwards<G>) {
      return have_same_bytes(p.z, F::one());
    } else {
      return (have_same_bytes(p.zz, F::one()) && have_same_bytes(p.zzz, F::one())) ||
             (p.is_identity() && Affine{p.x, p.y}.is_identity());
    }
  }

  static bool have_same_bytes(const F& a, const F& b) { return std::memcmp(&a, &b, sizeof a) == 0; }

  static void to_affine(const Point* points, std::size_t count, Affine* affine) {
    math::convert_batch<math::ToAffine<math::AdditionGroup<G>, F>>(points, count, affine);
  }

  static Affine to_affine(const Point& p) {
    Affine affine{p.x, p.y};
    if (!is_affine(p)) to_affine(&p, 1, &affine);
    return affine;
  }

  static Point load(const Coordinates& coordinates) {
    Point point;
    std::memcpy(static_cast<void*>(&point), coordinates.bytes, sizeof point);
    return point;
  }

  static void store(const Point& point, Coordinates& coordinates) {
    std::memcpy(coordinates.bytes, &point, sizeof point);
  }

  mutable std::atomic<int> products_of_generator_{0};
};

}  // namespace warpmsm::core
