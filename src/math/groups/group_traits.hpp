// What a group declares. A group is the subgroup of prime order r of an elliptic curve, written as
// a struct of constants. scripts/curve-constants derives those that follow from the others.
#pragma once

#include <concepts>
#include <cstdint>

#include "math/field/big_int.hpp"

namespace warpmsm::math {

/// The shape of a curve's equation, which decides the formulas for adding its points.
enum class Form : std::uint8_t {
  kWeierstrass,  // y^2 = x^3 + kB
  kEdwards,      // -x^2 + y^2 = 1 + kD x^2 y^2
};

/// How to tell that a point of the curve lies in the group. math/curve/subgroup.hpp and
/// edwards_subgroup.hpp have the formulas.
enum class SubgroupTest : std::uint8_t {
  /// The whole curve has order r.
  kNotNeeded,
  // These two are for an Edwards curve with 8r points, where p is 1 or 5 mod 8. They need
  // `kSlopeOfT`, and the first needs `kSlopeOf2T`.
  kByPairing,
  kByHalving,
  /// Test that GLV's map multiplies by its eigenvalue. That is sound on every curve over Fp.
  kByGlv,
  // These are shorter, and each is sound only on its own family. They need the magnitude of the
  // curve's seed as `kSeed`, and a map's factors as `kEndomorphismX` and over Fp2 `kEndomorphismY`.
  kBls12,
  kBn,
  kBw6,
};

/// The point formats that only some curves have, or whose meaning depends on the curve.
struct FormatTraits {
  enum class Standard : std::uint8_t { kNone, kEip196, kEip2537, kSec1, kRfc8032, kSapling };
  /// The encoding that a standard gives to this very curve, if any.
  Standard standard = Standard::kNone;
  /// Whether arkworks serialises the points as Zcash does, and not in its own way.
  bool arkworks_follows_zcash = false;
  bool is_in_halo2 = false;
};

/// A prime, as `kModulus`. If it is 1 mod 4, square roots also need a `kNonResidue`. The field Fp2
/// is Fp[u], and needs -u^2 as `kMinusUSquared`. A group's order needs a `kGenerator`, which is no
/// square, and whose powers are the default roots of unity. It is the one that arkworks has.
template <class Params>
concept Prime = requires { Params::kModulus.words; };

/// The order r = a^2 + ab + b^2, where a = `kNormA` is above b = `kNormB`. `kCubeRoot` is the cube
/// root of 1 in Fp by which multiplying x multiplies a point by a / b. The other root is silently
/// wrong.
template <class G>
concept DeclaresGlv = requires {
  G::kCubeRoot;
  G::Scalar::kNormA;
  G::Scalar::kNormB;
};

/// What every group must have. Over Fp2, the constants of the curve are Pairs.
template <class G>
concept GroupTraits =
    Prime<typename G::Base> && Prime<typename G::Scalar> && (G::kDegree == 1 || G::kDegree == 2) &&
    requires {
      G::kGeneratorX;
      G::kGeneratorY;
      { G::kSubgroupTest } -> std::convertible_to<SubgroupTest>;
      { G::kFormats } -> std::convertible_to<FormatTraits>;
    } && (G::kForm == Form::kEdwards ? requires { G::kD; } : requires { G::kB; }) &&
    (!G::kHasGlv || DeclaresGlv<G>) &&
    (!G::kHasEdwardsImage || requires { G::kEdwardsS, G::kEdwardsF; });

struct GroupDefaults {
  /// It is 1 if coordinates lie in Fp, and 2 if they lie in Fp2.
  static constexpr int kDegree = 1;
  /// Whether scalars may be halved by the method of math/scalar/glv.hpp.
  static constexpr bool kHasGlv = false;
  /// Whether the curve also has the Edwards form of math/curve/edwards_image.hpp.
  static constexpr bool kHasEdwardsImage = false;
  static constexpr FormatTraits kFormats{};
};

/// A group derives from one of these two, and then declares what differs from the defaults.
struct WeierstrassGroup : GroupDefaults {
  static constexpr Form kForm = Form::kWeierstrass;
};

struct EdwardsGroup : GroupDefaults {
  static constexpr Form kForm = Form::kEdwards;
};

template <class G>
concept IsEdwards = G::kForm == Form::kEdwards;

/// Whether the curve has points outside the subgroup of order r.
template <class G>
concept HasCofactor = G::kSubgroupTest != SubgroupTest::kNotNeeded;

template <class G>
struct AdditionGroupOf {
  using Type = G;
};

template <class G>
  requires requires { typename G::AddsLike; }
struct AdditionGroupOf<G> {
  using Type = typename G::AddsLike;
  static_assert(std::same_as<typename G::Base, typename Type::Base> &&
                std::same_as<typename G::Scalar, typename Type::Scalar> &&
                G::kDegree == Type::kDegree && HasCofactor<G> == HasCofactor<Type> &&
                !IsEdwards<G> && !IsEdwards<Type>);
};

/// No formula for adding points on y^2 = x^3 + b involves b. So a group may name another with the
/// same fields as `AddsLike`, and the two then share their code for additions.
template <class G>
using AdditionGroup = typename AdditionGroupOf<G>::Type;

template <Prime Params, class Int>
constexpr Int other_cube_root(const Int& root) {
  return Params::kModulus - root - Int{1};
}

}  // namespace warpmsm::math
