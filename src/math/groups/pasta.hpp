#pragma once

#include <cstdint>

#include "math/groups/parameters.hpp"

namespace warpmsm::math {

struct pallas {
  struct Base {
    static constexpr auto kModulus =
        from_hex<8>("40000000000000000000000000000000224698fc094cf91b992d30ed00000001");
    static constexpr std::uint32_t kNonResidue = 5;
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001");
    static constexpr std::uint32_t kNonResidue = 5;
  };
  static constexpr int kDegree = 1;
  static constexpr auto kB = Integer<8>{5};
  static constexpr auto kGeneratorX = Base::kModulus - Integer<8>{1};
  static constexpr auto kGeneratorY = Integer<8>{2};

  static constexpr Family kFamily = Family::kPrimeOrder;
};

struct vesta {
  using Base = pallas::Scalar;
  using Scalar = pallas::Base;
  static constexpr int kDegree = 1;
  static constexpr auto kB = Integer<8>{5};
  static constexpr auto kGeneratorX = Base::kModulus - Integer<8>{1};
  static constexpr auto kGeneratorY = Integer<8>{2};

  static constexpr Family kFamily = Family::kPrimeOrder;
};

}  // namespace warpmsm::math
