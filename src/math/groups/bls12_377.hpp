#pragma once

#include <cstdint>

#include "math/groups/group_traits.hpp"

namespace warpmsm::math {

struct bls12_377_g1 : WeierstrassGroup {
  struct Base {
    static constexpr auto kModulus = from_hex<12>(
        "01ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
        "1ef3622fba094800170b5d44300000008508c00000000001");
    static constexpr auto kNormA = from_hex<12>("bf9b117dd04a4002e16ba886000000058b0800000000001");
    static constexpr auto kNormB = from_hex<12>("bf9b117dd04a4002e16ba885fffffffd3a7bfffffffffff");
    static constexpr std::uint32_t kNonResidue = 5;
    static constexpr int kMinusUSquared = 5;
    static constexpr std::uint32_t kGenerator = 15;
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001");
    static constexpr auto kNormA = from_hex<8>("452217cc900000010a11800000000000");
    static constexpr auto kNormB = Integer<8>{1};
    static constexpr std::uint32_t kGenerator = 22;
  };
  static constexpr auto kB = Integer<12>{1};
  static constexpr auto kGeneratorX = from_hex<12>(
      "008848defe740a67c8fc6225bf87ff5485951e2caa9d41bb"
      "188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef");
  static constexpr auto kGeneratorY = from_hex<12>(
      "01914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d9"
      "6d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6");
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot = from_hex<12>(
      "000000000000000009b3af05dd14f6ec619aaf7d34594aab"
      "c5ed1347970dec00452217cc900000008508c00000000001");

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kBls12;
  static constexpr auto kSeed = from_hex<2>("8508c00000000001");
  static constexpr auto kEndomorphismX = other_cube_root<Base>(kCubeRoot);

  static constexpr bool kHasEdwardsImage = true;
  static constexpr auto kEdwardsS = from_hex<12>(
      "0032d756062d349e59416ece15ccbf8e86ef0d33183465a4"
      "2fe2cb65fc1664272e6bb28f0e1c7a7c9c05824ad09adc01");
  static constexpr auto kEdwardsF = from_hex<12>(
      "00272fd56ac5c6690cec22e65036018380d743e1f6c15c7c"
      "ab82b31405cf8a307af39509df5027b6450ae9206343e6e4");
};

struct bls12_377_g2 : WeierstrassGroup {
  using Base = bls12_377_g1::Base;
  using Scalar = bls12_377_g1::Scalar;
  static constexpr int kDegree = 2;
  static constexpr auto kB =
      Pair{Integer<12>{0}, from_hex<12>("010222f6db0fd6f343bd03737460c589dc7b4f91cd5fd889"
                                        "129207b63c6bf8000dd39e5c1ccccccd1c9ed9999999999a")};
  static constexpr auto kGeneratorX =
      Pair{from_hex<12>("018480be71c785fec89630a2a3841d01c565f071203e5031"
                        "7ea501f557db6b9b71889f52bb53540274e3e48f7c005196"),
           from_hex<12>("00ea6040e700403170dc5a51b1b140d5532777ee6651cecb"
                        "e7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe")};
  static constexpr auto kGeneratorY =
      Pair{from_hex<12>("00690d665d446f7bd960736bcbb2efb4de03ed7274b49a58"
                        "e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf"),
           from_hex<12>("00f8169fd28355189e549da3151a70aa61ef11ac3d591bf1"
                        "2463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93")};
  static constexpr bool kHasGlv = true;
  static constexpr auto kCubeRoot = other_cube_root<Base>(bls12_377_g1::kCubeRoot);

  static constexpr SubgroupTest kSubgroupTest = SubgroupTest::kBls12;
  static constexpr auto kSeed = bls12_377_g1::kSeed;
  static constexpr auto kEndomorphismX =
      Pair{from_hex<12>("000000000000000009b3af05dd14f6ec619aaf7d34594aab"
                        "c5ed1347970dec00452217cc900000008508c00000000002"),
           Integer<12>{0}};
  static constexpr auto kEndomorphismY =
      Pair{from_hex<12>("004630059e5fd9200575d0e552278a89da1f40fdf62334cd"
                        "620d1860769e389d7db2d8ea700d82721691ea130ec6e39e"),
           Integer<12>{0}};
};

}  // namespace warpmsm::math
