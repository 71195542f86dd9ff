// BN254, and Grumpkin, which forms a cycle with it.
#pragma once

#include <cstdint>

#include "math/groups/group_traits.hpp"

namespace warpmsm::math {

struct bn254_g1 : WeierstrassGroup {
  struct Base {
    static constexpr auto kModulus =
        from_hex<8>("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
    static constexpr auto kNormA = from_hex<8>("6f4d8248eeb859fc8211bbeb7d4f1129");
    static constexpr auto kNormB = from_hex<8>("89d3256894d213e2");
    static constexpr int kMinusUSquared = 1;
    static constexpr std::uint32_t kGenerator = 3;
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
    static constexpr auto kNormA = from_hex<8>("6f4d8248eeb859fc8211bbeb7d4f1128");
    static constexpr auto kNormB = from_hex<8>("89d3256894d213e3");
    static constexpr std::uint32_t kNonResidue = 5;
    static constexpr std::uint32_t kGenerator = 5;
  };
  static constexpr auto kB = Integer<8>{3};
  static constexpr auto kGeneratorX = Integer<8>{1};
  static constexpr auto kGeneratorY = Integer<8>{2};
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot =
      from_hex<8>("30644e72e131a0295e6dd9e7e0acccb0c28f069fbb966e3de4bd44e5607cfd48");

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kNotNeeded;
  static constexpr FormatTraits kFormats{.standard = FormatTraits::Standard::kEip196,
                                         .is_in_halo2 = true};
};

struct bn254_g2 : WeierstrassGroup {
  using Base = bn254_g1::Base;
  using Scalar = bn254_g1::Scalar;
  static constexpr int kDegree = 2;
  static constexpr auto kB =
      Pair{from_hex<8>("2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5"),
           from_hex<8>("009713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2")};
  static constexpr auto kGeneratorX =
      Pair{from_hex<8>("1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"),
           from_hex<8>("198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2")};
  static constexpr auto kGeneratorY =
      Pair{from_hex<8>("12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"),
           from_hex<8>("090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b")};
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot = other_cube_root<Base>(bn254_g1::kCubeRoot);

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kBn;
  static constexpr auto kSeed = from_hex<2>("44e992b44a6909f1");
  static constexpr auto kEndomorphismX =
      Pair{from_hex<8>("2fb347984f7911f74c0bec3cf559b143b78cc310c2c3330c99e39557176f553d"),
           from_hex<8>("16c9e55061ebae204ba4cc8bd75a079432ae2a1d0b7c9dce1665d51c640fcba2")};
  static constexpr auto kEndomorphismY =
      Pair{from_hex<8>("063cf305489af5dcdc5ec698b6e2f9b9dbaae0eda9c95998dc54014671a0135a"),
           from_hex<8>("07c03cbcac41049a0704b5a7ec796f2b21807dc98fa25bd282d37f632623b0e3")};

  static constexpr FormatTraits kFormats = bn254_g1::kFormats;
};

struct grumpkin : WeierstrassGroup {
  using Base = bn254_g1::Scalar;
  using Scalar = bn254_g1::Base;
  static constexpr auto kB = Base::kModulus - Integer<8>{17};
  static constexpr auto kGeneratorX = Integer<8>{1};
  static constexpr auto kGeneratorY =
      from_hex<8>("0000000000000002cf135e7506a45d632d270d45f1181294833fc48d823f272c");
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot =
      from_hex<8>("30644e72e131a029048b6e193fd84104cc37a73fec2bc5e9b8ca0b2d36636f23");

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kNotNeeded;
  static constexpr FormatTraits kFormats{.is_in_halo2 = true};
};

}  // namespace warpmsm::math
