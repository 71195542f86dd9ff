// A model of IfmaLanes in plain C++, so that the code over it is tested on any processor.
#pragma once

#include <cstddef>

#include "math/lanes/lane_set.hpp"

namespace warpmsm::testing {

/// Inlined in every unrolled product, its functions would take minutes to compile.
class PortableLanes {
  using Vector = math::Vector;

 public:
  template <auto kFunction, class... Arguments>
  [[gnu::noinline]] static auto call(Arguments&&... arguments) {
    return kFunction(arguments...);
  }

  static void add_low_product(Vector& sum, const Vector& a, const Vector& b);
  static void add_high_product(Vector& sum, const Vector& a, const Vector& b);
  static void gather(const math::Eight<const void*>& sources, std::size_t offset, Vector& first,
                     Vector& second);
  static void scatter(const math::Eight<void*>& places, std::size_t offset, const Vector& first,
                      const Vector& second);
  static math::LaneMask zeros(const Vector& a);
};

}  // namespace warpmsm::testing
