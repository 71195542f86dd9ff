#pragma once

#include <cstdint>

#include "math/groups/group_traits.hpp"

namespace warpmsm::math {

struct secp256k1 : WeierstrassGroup {
  struct Base {
    static constexpr auto kModulus =
        from_hex<8>("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f");
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141");
    static constexpr auto kNormA = from_hex<8>("e4437ed6010e88286f547fa90abfe4c3");
    static constexpr auto kNormB = from_hex<8>("3086d221a7d46bcde86c90e49284eb15");
    static constexpr std::uint32_t kGenerator = 7;
  };
  static constexpr auto kB = Integer<8>{7};
  static constexpr auto kGeneratorX =
      from_hex<8>("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798");
  static constexpr auto kGeneratorY =
      from_hex<8>("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8");
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot =
      from_hex<8>("851695d49a83f8ef919bb86153cbcb16630fb68aed0a766a3ec693d68e6afa40");

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kNotNeeded;
  static constexpr FormatTraits kFormats{.standard = FormatTraits::Standard::kSec1,
                                         .is_in_halo2 = true};
};

}  // namespace warpmsm::math
