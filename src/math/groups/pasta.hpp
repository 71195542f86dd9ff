#pragma once

#include <cstdint>

#include "math/groups/group_traits.hpp"

namespace warpmsm::math {

struct pallas : WeierstrassGroup {
  struct Base {
    static constexpr auto kModulus =
        from_hex<8>("40000000000000000000000000000000224698fc094cf91b992d30ed00000001");
    static constexpr auto kNormA = from_hex<8>("49e69d1640f049157fcae1c700000000");
    static constexpr auto kNormB = from_hex<8>("49e69d1640a899538cb1279300000001");
    static constexpr std::uint32_t kNonResidue = 5;
    static constexpr std::uint32_t kGenerator = 5;
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001");
    static constexpr auto kNormA = from_hex<8>("49e69d1640f049157fcae1c700000001");
    static constexpr auto kNormB = from_hex<8>("49e69d1640a899538cb1279300000000");
    static constexpr std::uint32_t kNonResidue = 5;
    static constexpr std::uint32_t kGenerator = 5;
  };
  static constexpr auto kB = Integer<8>{5};
  static constexpr auto kGeneratorX = Base::kModulus - Integer<8>{1};
  static constexpr auto kGeneratorY = Integer<8>{2};
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot =
      from_hex<8>("12ccca834acdba712caad5dc57aab1b01d1f8bd237ad31491dad5ebdfdfe4ab9");

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kNotNeeded;
  static constexpr FormatTraits kFormats{.is_in_halo2 = true};
};

struct vesta : WeierstrassGroup {
  using Base = pallas::Scalar;
  using Scalar = pallas::Base;
  static constexpr auto kB = Integer<8>{5};
  static constexpr auto kGeneratorX = Base::kModulus - Integer<8>{1};
  static constexpr auto kGeneratorY = Integer<8>{2};
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot =
      from_hex<8>("06819a58283e528e511db4d81cf70f5a0fed467d47c033af2aa9d2e050aa0e4f");

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kNotNeeded;
  static constexpr FormatTraits kFormats{.is_in_halo2 = true};
};

}  // namespace warpmsm::math
