// The parameters of each group. A group is a subgroup of prime order r of y^2 = x^3 + kB over
// `Base`; `Scalar` is the field of r. Its type is spelled as users spell its name, and is built
// once that name is listed in cmake/Groups.cmake.
#pragma once

#include <cstdint>

#include "math/big_int.hpp"

namespace warpmsm::math {

struct bls12_381_g1 {
  struct Base {
    static constexpr auto kModulus = from_hex<12>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab");
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
  };
  static constexpr std::uint32_t kB = 4;
  static constexpr auto kGeneratorX = from_hex<12>(
      "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
      "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb");
  static constexpr auto kGeneratorY = from_hex<12>(
      "08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
      "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1");
};

struct bls12_377_g1 {
  struct Base {
    static constexpr auto kModulus = from_hex<12>(
        "01ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
        "1ef3622fba094800170b5d44300000008508c00000000001");
    static constexpr std::uint32_t kNonResidue = 5;
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001");
  };
  static constexpr std::uint32_t kB = 1;
  static constexpr auto kGeneratorX = from_hex<12>(
      "008848defe740a67c8fc6225bf87ff5485951e2caa9d41bb"
      "188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef");
  static constexpr auto kGeneratorY = from_hex<12>(
      "01914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d9"
      "6d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6");
  // The constants s and f of math/edwards.hpp.
  static constexpr auto kEdwardsS = from_hex<12>(
      "0032d756062d349e59416ece15ccbf8e86ef0d33183465a4"
      "2fe2cb65fc1664272e6bb28f0e1c7a7c9c05824ad09adc01");
  static constexpr auto kEdwardsF = from_hex<12>(
      "00272fd56ac5c6690cec22e65036018380d743e1f6c15c7c"
      "ab82b31405cf8a307af39509df5027b6450ae9206343e6e4");
};

struct bn254_g1 {
  struct Base {
    static constexpr auto kModulus =
        from_hex<8>("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
  };
  struct Scalar {
    static constexpr auto kModulus =
        from_hex<8>("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
  };
  static constexpr std::uint32_t kB = 3;
  static constexpr auto kGeneratorX = from_hex<8>("1");
  static constexpr auto kGeneratorY = from_hex<8>("2");
};

}  // namespace warpmsm::math
