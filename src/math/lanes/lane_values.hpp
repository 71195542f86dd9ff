// Moves coordinates and points between eight places in memory and the lanes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>

#include "math/lanes/lane_set.hpp"

namespace warpmsm::math {

/// A `Wide` is any struct of nothing but the LaneFp `L`, and a `Narrow` is the same of L::Single,
/// or void.
template <class L>
class LaneValues {
 public:
  /// These two leave the elements scaled, and take no product.
  template <class Wide, class Narrow>
  static void gather_scaled(Wide& wide, const Eight<const Narrow*>& sources) {
    const auto addresses = untyped<const void*, Wide>(sources);
    for (std::size_t i = 0; i < kElements<Wide>; ++i) {
      elements(wide)[i].gather_scaled(addresses, i * sizeof(typename L::Single));
    }
  }

  template <class Wide, class Narrow>
  static void scatter_scaled(const Wide& wide, const Eight<Narrow*>& places) {
    const auto addresses = untyped<void*, Wide>(places);
    for (std::size_t i = 0; i < kElements<Wide>; ++i) {
      elements(wide)[i].scatter_scaled(addresses, i * sizeof(typename L::Single));
    }
  }

  template <class Wide>
  static Wide scaled(const Wide& wide) {
    Wide result;
    std::ranges::transform(elements(wide), elements(result).begin(), &L::scaled);
    return result;
  }

  template <class Wide, class Narrow>
  static Wide gather(const Eight<const Narrow*>& sources) {
    Wide wide;
    gather_scaled(wide, sources);
    for (L& element : elements(wide)) element = element.unscaled();
    return wide;
  }

  template <class Wide, class Narrow>
  static void scatter(const Wide& wide, const Eight<Narrow*>& places) {
    scatter_scaled(scaled(wide), places);
  }

  /// Replaces the lanes that the mask names.
  template <class Wide>
  static void replace(Wide& wide, LaneMask mask, const Wide& other) {
    for (std::size_t i = 0; i < kElements<Wide>; ++i) {
      elements(wide)[i] = choose(mask, elements(other)[i], elements(wide)[i]);
    }
  }

 private:
  template <class Wide>
  static constexpr std::size_t kElements = sizeof(Wide) / sizeof(L);  // NOLINT(*-sizeof-expression)

  template <class Wide>
  static auto elements(Wide& wide) {
    using Element = std::conditional_t<std::is_const_v<Wide>, const L, L>;
    return std::span(reinterpret_cast<Element*>(&wide), kElements<Wide>);
  }

  template <class Address, class Wide, class Narrow>
  static Eight<Address> untyped(const Eight<Narrow*>& typed) {
    if constexpr (!std::is_void_v<Narrow>) {
      static_assert(sizeof(Narrow) == kElements<Wide> * sizeof(typename L::Single));
    }
    Eight<Address> addresses;
    std::ranges::copy(typed, addresses.begin());
    return addresses;
  }
};

}  // namespace warpmsm::math
