// What only C++ and C have of the prover. The Python tests hold its proofs to snarkjs.
#include <algorithm>

#include "support/msm_fixture.hpp"
#include "warpmsm/warpmsm.h"

namespace warpmsm::testing {
namespace {

class Groth16 : public MsmFixture {
 public:
  /// The G1 of each curve that is built whole.
  static std::vector<std::string> curves() {
    std::vector<std::string> names;
    for (const std::string curve : {"bn254", "bls12_381"}) {
      if (std::ranges::count(groups(), curve + "_g1") +
              std::ranges::count(groups(), curve + "_g2") ==
          2)
        names.push_back(curve + "_g1");
    }
    return names;
  }

 protected:
  /// Its wires are 1, x y, x and y.
  static std::string file(const std::string& suffix) {
    return WARPMSM_TEST_DATA "/groth16/one_constraint_" + group().substr(0, group().size() - 3) +
           suffix;
  }
};
WARPMSM_ON_GROUPS(Groth16, Groth16::curves());
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Groth16);

TEST_P(Groth16, TakesWiresInAnyFormatAndClosesForEveryCopy) {
  Options settings = options();
  settings.scalar_format = "uint8";
  Groth16Prover prover(file(".zkey"), settings);
  const Groth16Prover copy = prover;
  EXPECT_EQ(copy.prove(io::read_wtns(file(".wtns"))).public_values, raw({{33}}));
  EXPECT_EQ(copy.prove(std::vector<std::uint8_t>{1, 200, 10, 20}).public_values, raw({{200}}));
  const std::int64_t wires[]{1, 42, -6, -7};
  EXPECT_EQ(copy.prove({wires, sizeof wires}, "int64").public_to_json(), "[\"42\"]\n");
  prover.close();
  EXPECT_TRUE(throws("is closed", [&] { copy.prove({wires, sizeof wires}, "int64"); }));
  EXPECT_TRUE(throws("no point format", [] { Groth16Prover(file(".zkey"), {"raw"}); }));
  EXPECT_TRUE(throws("bytes are null", [] { Groth16Prover::parse({nullptr, 9}); }));
}

TEST_P(Groth16, ServesC) {
  warpmsm_options settings{};
  settings.struct_size = sizeof settings;
  settings.device = std::get<1>(GetParam()).c_str();
  warpmsm_groth16_prover* prover = nullptr;
  warpmsm_error error{};
  ASSERT_EQ(warpmsm_groth16_prover_new(file(".zkey").c_str(), &settings, &prover, &error),
            WARPMSM_OK);
  EXPECT_EQ(warpmsm_groth16_prover_group(prover), group());

  std::uint8_t wires[]{1, 35, 5, 7};
  const warpmsm_input witness{sizeof witness, wires, 4, 0, "uint8", 0};
  warpmsm_groth16_proof* proof = nullptr;
  warpmsm_groth16_proof* none = nullptr;
  ASSERT_EQ(warpmsm_groth16_prove(prover, &witness, &proof, &error), WARPMSM_OK);
  ++wires[1];
  EXPECT_EQ(warpmsm_groth16_prove(prover, &witness, &none, &error), WARPMSM_BAD_INPUT);
  EXPECT_EQ(warpmsm_groth16_prove(prover, nullptr, &none, &error), WARPMSM_BAD_INPUT);
  EXPECT_EQ(warpmsm_groth16_proof_to_json(none), nullptr);
  warpmsm_groth16_prover_free(prover);

  EXPECT_STREQ(warpmsm_groth16_proof_public_to_json(proof), "[\"35\"]\n");
  std::vector<std::uint8_t> room(entry().info().raw_point_bytes());
  const warpmsm_output output{sizeof output, room.data(), room.size(), nullptr};
  EXPECT_EQ(warpmsm_groth16_proof_points(proof, &output, &output, nullptr, &error),
            WARPMSM_BAD_INPUT);
  EXPECT_EQ(room, entry().info().identity());
  EXPECT_EQ(warpmsm_groth16_proof_points(proof, nullptr, nullptr, &output, &error), WARPMSM_OK);
  EXPECT_FALSE(Point::from_bytes(group(), room).is_identity());
  warpmsm_groth16_proof_free(proof);
}

}  // namespace
}  // namespace warpmsm::testing
