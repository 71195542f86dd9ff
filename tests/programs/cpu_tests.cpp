// The tests of the CPU back end alone, which also run under sanitizers and on other processors.
#include <cstdlib>

#include "math/field/rows64.hpp"
#include "support/msm_fixture.hpp"

std::vector<std::string> warpmsm::testing::devices_under_test() { return {"cpu"}; }

int main(int argc, char** argv) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  if (std::getenv("WARPMSM_TEST_NO_ADX") != nullptr) warpmsm::math::use_adx = false;
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
