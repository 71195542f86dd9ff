// Moves coordinates and points between eight places in memory and the lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

#include "math/curve/edwards.hpp"
#include "math/curve/xyzz.hpp"
#include "math/lanes/lane_set.hpp"

namespace warpmsm::math {

/// The coordinates of each kind of point, in the order that they lie in memory.
template <class F>
constexpr auto coordinates_of(const Affine<F>& /*point*/) {
  return std::array{&Affine<F>::x, &Affine<F>::y};
}
template <class F>
constexpr auto coordinates_of(const EdwardsAffine<F>& /*point*/) {
  return std::array{&EdwardsAffine<F>::x, &EdwardsAffine<F>::y};
}
template <class F>
constexpr auto coordinates_of(const EdwardsBase<F>& /*point*/) {
  using Base = EdwardsBase<F>;
  return std::array{&Base::difference, &Base::sum, &Base::scaled_product};
}
template <class F>
constexpr auto coordinates_of(const Xyzz<F>& /*point*/) {
  return std::array{&Xyzz<F>::x, &Xyzz<F>::y, &Xyzz<F>::zz, &Xyzz<F>::zzz};
}
template <class G, class F>
constexpr auto coordinates_of(const Extended<G, F>& /*point*/) {
  using Point = Extended<G, F>;
  return std::array{&Point::x, &Point::y, &Point::t, &Point::z};
}

/// A `Wide` is the LaneFp `L`, an Fp2 of it, or a point over either. A `Narrow` is the same over
/// L::Single, or void.
template <class L>
class LaneValues {
 public:
  /// These two leave the elements scaled, and take no product.
  template <class Wide, class Narrow>
  static void gather_scaled(Wide& wide, const Eight<const Narrow*>& sources) {
    const auto addresses = untyped<const void*>(sources);
    std::size_t index = 0;
    for_each([&](L& element) { element.gather_scaled(addresses, kBytes * index++); }, wide);
  }

  template <class Wide, class Narrow>
  static void scatter_scaled(const Wide& wide, const Eight<Narrow*>& places) {
    const auto addresses = untyped<void*>(places);
    std::size_t index = 0;
    for_each([&](const L& element) { element.scatter_scaled(addresses, kBytes * index++); }, wide);
  }

  template <class Wide>
  static Wide scaled(const Wide& wide) {
    Wide result;
    for_each([](L& to, const L& from) { to = from.scaled(); }, result, wide);
    return result;
  }

  template <class Wide, class Narrow>
  static Wide gather(const Eight<const Narrow*>& sources) {
    static_assert(sizeof(Narrow) / kBytes == sizeof(Wide) / kWideBytes);
    Wide wide;
    gather_scaled(wide, sources);
    for_each([](L& element) { element = element.unscaled(); }, wide);
    return wide;
  }

  template <class Wide, class Narrow>
  static void scatter(const Wide& wide, const Eight<Narrow*>& places) {
    static_assert(sizeof(Narrow) / kBytes == sizeof(Wide) / kWideBytes);
    scatter_scaled(scaled(wide), places);
  }

  /// Replaces the lanes that the mask names.
  template <class Wide>
  static void replace(Wide& wide, LaneMask mask, const Wide& other) {
    for_each([mask](L& to, const L& from) { to = choose(mask, from, to); }, wide, other);
  }

 private:
  static constexpr std::size_t kBytes = sizeof(typename L::Single);
  static constexpr std::size_t kWideBytes = sizeof(L);

  /// Calls `visit` on each element of `wide`, with the same element of each of the others.
  static void for_each(const auto& visit, auto& wide, const auto&... others) {
    if constexpr (std::is_same_v<std::remove_cvref_t<decltype(wide)>, L>) {
      visit(wide, others...);
    } else if constexpr (requires { wide.c; }) {
      for (const int i : {0, 1}) visit(wide.c[i], others.c[i]...);
    } else {
      for (const auto member : coordinates_of(wide))
        for_each(visit, wide.*member, others.*member...);
    }
  }

  template <class Address, class Narrow>
  static Eight<Address> untyped(const Eight<Narrow*>& typed) {
    Eight<Address> addresses;
    std::ranges::copy(typed, addresses.begin());
    return addresses;
  }
};

}  // namespace warpmsm::math
