#include "cuda/runtime/driver_compiler.hpp"

#include <cstdlib>
#include <sstream>
#include <string>

#include "build_config.hpp"
#include "cuda/runtime/runtime.hpp"
#include "util/text.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

constexpr int kFirstBlackwell = 100;
/// CUDA 13.2 Update 2 has the fix too, but its driver reports the same 13.2 as those without it.
constexpr int kFirstFixedDriver = 13030;

/// Machine code runs on its own family, from its own capability up. With the suffix "a" it runs on
/// its own capability alone.
bool has_machine_code_for(int capability, std::string_view all_code) {
  std::istringstream list{std::string(all_code)};
  for (std::string code; std::getline(list, code, ';');) {
    const int first = std::stoi(code);
    const int last = code.ends_with('a') ? first : first / 10 * 10 + 9;
    if (first <= capability && capability <= last) return true;
  }
  return false;
}

/// CUDA documents the values 0 and 1 alone. Any other, and any clash between the two variables, is
/// taken the safe way.
std::string_view variable_that_forces_compiling() {
  for (const char* name : {"CUDA_FORCE_PTX_JIT", "CUDA_FORCE_JIT"}) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): we never set any.
    if (value != nullptr && *value != '\0' && std::string_view(value) != "0") return name;
  }
  return {};
}

}  // namespace

KernelLoading kernel_loading(int capability) {
  int driver = 0;
  check(cudaDriverGetVersion(&driver), "tell the driver's version");
  return {capability, driver, kBlackwellMachineCode, variable_that_forces_compiling()};
}

void refuse_faulty_driver_compiler(const KernelLoading& loading) {
  if (loading.capability < kFirstBlackwell || loading.driver >= kFirstFixedDriver) return;

  std::string remedy;
  if (!has_machine_code_for(loading.capability, loading.blackwell_code)) {
    remedy = util::concat("build warpmsm with CUDAARCHS=", loading.capability,
                          " and CUDA 13.2 Update 2 or later");
  }
  if (!loading.forcing_variable.empty()) {
    remedy += util::concat(remedy.empty() ? "" : ", and ", "unset ", loading.forcing_variable);
  }
  if (remedy.empty()) return;
  throw DeviceError(util::concat(
      "the driver would have to compile this build's kernels for sm_", loading.capability,
      ", and one of CUDA ", loading.driver / 1000, ".", loading.driver % 1000 / 10,
      " can miscompile them. Update the driver to one of CUDA 13.3 or later, or ", remedy));
}

}  // namespace warpmsm::cuda
