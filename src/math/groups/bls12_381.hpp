#pragma once

#include <cstdint>

#include "math/groups/group_traits.hpp"

namespace warpmsm::math {

struct bls12_381_g1 : WeierstrassGroup {
  struct Base {
    static constexpr auto kModulus = from_hex<12>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab");
    static constexpr int kMinusUSquared = 1;
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
    static constexpr auto kNormA = from_hex<8>("ac45a4010001a40200000000ffffffff");
    static constexpr auto kNormB = Integer<8>{1};
    static constexpr std::uint32_t kNonResidue = 7;
    static constexpr std::uint32_t kGenerator = 7;
  };
  static constexpr auto kB = Integer<12>{4};
  static constexpr auto kGeneratorX = from_hex<12>(
      "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
      "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb");
  static constexpr auto kGeneratorY = from_hex<12>(
      "08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
      "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1");
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot = from_hex<12>(
      "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
      "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaac");

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kBls12;
  static constexpr auto kSeed = from_hex<2>("d201000000010000");  // The seed is negative.
  static constexpr auto kEndomorphismX = other_cube_root<Base>(kCubeRoot);

  static constexpr FormatTraits kFormats{.standard = FormatTraits::Standard::kEip2537,
                                         .arkworks_follows_zcash = true,
                                         .is_in_halo2 = true};
};

struct bls12_381_g2 : WeierstrassGroup {
  using Base = bls12_381_g1::Base;
  using Scalar = bls12_381_g1::Scalar;
  static constexpr int kDegree = 2;
  static constexpr auto kB = Pair{Integer<12>{4}, Integer<12>{4}};
  static constexpr auto kGeneratorX =
      Pair{from_hex<12>("024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02"
                        "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
           from_hex<12>("13e02b6052719f607dacd3a088274f65596bd0d09920b61a"
                        "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e")};
  static constexpr auto kGeneratorY =
      Pair{from_hex<12>("0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7"
                        "6d429a695160d12c923ac9cc3baca289e193548608b82801"),
           from_hex<12>("0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af"
                        "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")};
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot = other_cube_root<Base>(bls12_381_g1::kCubeRoot);

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kBls12;
  static constexpr auto kSeed = bls12_381_g1::kSeed;
  static constexpr auto kEndomorphismX =
      Pair{Integer<12>{0}, from_hex<12>("1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
                                        "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad")};
  static constexpr auto kEndomorphismY =
      Pair{from_hex<12>("135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60"
                        "ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2"),
           from_hex<12>("06af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e"
                        "77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09")};

  static constexpr FormatTraits kFormats = bls12_381_g1::kFormats;
};

}  // namespace warpmsm::math
