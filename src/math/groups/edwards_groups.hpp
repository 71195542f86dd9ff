// The twisted Edwards groups. Both curves have 8r points.
#pragma once

#include <cstdint>

#include "math/groups/bls12_381.hpp"

namespace warpmsm::math {

struct jubjub : EdwardsGroup {
  using Base = bls12_381_g1::Scalar;
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("0e7db4ea6533afa906673b0101343b00a6682093ccc81082d0970e5ed6f72cb7");
    static constexpr std::uint32_t kGenerator = 6;
  };
  static constexpr auto kD =
      from_hex<8>("2a9318e74bfa2b48f5fd9207e6bd7fd4292d7f6d37579d2601065fd6d6343eb1");
  static constexpr auto kGeneratorX =
      from_hex<8>("11dafe5d23e1218086a365b99fbf3d3be72f6afd7d1f72623e6b071492d1122b");
  static constexpr auto kGeneratorY =
      from_hex<8>("1d523cf1ddab1a1793132e78c866c0c33e26ba5cc220fed7cc3f870e59d292aa");
  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kByPairing;
  static constexpr auto kSlopeOfT =
      from_hex<8>("41477a9c742b17d443c06d4440a7df7f03bde2e795810f9e625b0a0884cb5979");
  static constexpr auto kSlopeOf2T =
      from_hex<8>("73eda753299d7d4718963e6b1d9bce637bb7a3fe13f85bfefffdffff00000001");
  static constexpr FormatTraits kFormats{.standard = FormatTraits::Standard::kSapling};
};

struct ed25519 : EdwardsGroup {
  struct Base {
    static constexpr auto kModulus =
        from_hex<8>("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed");
    static constexpr std::uint32_t kNonResidue = 2;
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");
    static constexpr std::uint32_t kGenerator = 2;
  };
  static constexpr auto kD =
      from_hex<8>("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3");
  static constexpr auto kGeneratorX =
      from_hex<8>("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a");
  static constexpr auto kGeneratorY =
      from_hex<8>("6666666666666666666666666666666666666666666666666666666666666658");
  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kByHalving;
  static constexpr auto kSlopeOfT =
      from_hex<8>("62ec563f7b4527b73a89fd626ff1a9a4dee0a612c8a83936438611c79389cecb");
  static constexpr FormatTraits kFormats{.standard = FormatTraits::Standard::kRfc8032};
};

}  // namespace warpmsm::math
