// Transforms in place, named ntt/<group>/<device>/<kind>/<size>. On a GPU the values lie in its
// memory.
#include <bit>
#include <cstring>

#include "api/registry.hpp"
#include "build_config.hpp"
#include "harness.hpp"
#include "sppark/peer.hpp"
#include "support/oracle.hpp"
#include "util/bit_reversal.hpp"
#include "util/text.hpp"
#include "warpmsm/warpmsm.hpp"

#if WARPMSM_WITH_CUDA
#include "cuda/runtime/runtime.hpp"
#endif

namespace warpmsm::bench {
namespace {

using core::Element;

constexpr int kLargestLog = 26;

/// Horner's rule checks the first and the last value, which between them depend on every level.
void check(const std::string& group, const Domain& domain, const NttOptions& how,
           std::span<const Element> input, std::span<const std::uint8_t> results) {
  const core::ScalarField& field = api::find_group(group).group.field();
  const std::size_t bytes = field.constants().bytes;
  const int log = std::countr_zero(input.size());
  Element root{};
  std::memcpy(&root, domain.root().data(), bytes);
  for (const std::size_t place : {std::size_t{0}, input.size() - 1}) {
    const Element x =
        field.multiply({how.coset.front()}, place == 0 ? Element{1} : field.inverse(root));
    Element value{};
    for (std::size_t i = input.size(); i-- > 0;) {
      const Element& coefficient =
          input[how.input_order == "natural" ? i : util::reverse_bits(i, log)];
      value = math::add_modulo(field.multiply(value, x), coefficient, field.constants().order);
    }
    require_right(std::memcmp(&value, &results[place * bytes], bytes) == 0);
  }
}

void transform(benchmark::State& state, const std::string& group, const std::string& device,
               int log, const NttOptions& how) {
  const testing::Oracle& oracle = testing::Oracle::of(group);
  const Domain domain(group, std::size_t{1} << log, {.device = device == "cuda" ? "cuda" : "cpu"});
  const auto input = testing::random_scalars(oracle, domain.size());
  std::vector<std::uint8_t> values = oracle.raw(input);
  std::function<void()> run = [&] { domain.ntt_in_place({values.data(), domain.size()}, how); };
  std::function<void()> fetch = [] {};
#if WARPMSM_WITH_CUDA
  const cuda::Buffer memory = device != "cpu" ? cuda::allocate(values.size()) : nullptr;
  if (memory) {
    cuda::copy_to_device(memory.get(), values.data(), values.size(), cudaStreamLegacy);
    run = [&] {
      domain.ntt_in_place({memory.get(), domain.size(), true}, how);
      cuda::synchronize(cudaStreamLegacy);
    };
    if (device == "sppark") {
      run = [&] { sppark_transforms().at(group)(memory.get(), log, how.input_order == "natural"); };
      // Its first call makes the twiddles, which no profile should count.
      const cuda::Buffer spare = cuda::allocate(2 * scalar_bytes(group, "raw"));
      cuda::copy_to_device(spare.get(), values.data(), 2 * scalar_bytes(group, "raw"),
                           cudaStreamLegacy);
      cuda::synchronize(cudaStreamLegacy);  // Its streams do not wait for that one.
      sppark_transforms().at(group)(spare.get(), 1, true);
    }
    fetch = [&] { cuda::read_back(values.data(), memory.get(), values.size(), cudaStreamLegacy); };
  }
#endif
  // Each run takes the last one's results, so the first is the one to check.
  const auto check_first = [&] {
    fetch();
    check(group, domain, how, input, values);
  };
  measure(state, run, [&] { run(), check_first(); });
  if (once()) check_first();
}

}  // namespace

void register_ntt() {
  const std::pair<const char*, NttOptions> kinds[]{
      {"to_reversed", {.output_order = "bit_reversed"}},
      {"from_reversed", {.input_order = "bit_reversed"}},
      {"natural", {}},
      {"coset", {.coset = {7}, .output_order = "bit_reversed"}},
  };
  for (const std::string& group : groups()) {
    const int largest =
        std::min(kLargestLog, api::find_group(group).group.field().constants().two_adicity);
    for (const std::string device : {"cuda", "cpu", "sppark"}) {
      if (device != "cpu" && !has_gpu()) continue;
      for (const auto& [kind, how] : kinds) {
        const bool suits_sppark =
            sppark_transforms().contains(group) && std::string_view(kind).ends_with("reversed");
        if (device == "sppark" && !suits_sppark) continue;
        for (int log = 1; log <= largest; ++log) {
          add(util::concat("ntt/", group, '/', device, '/', kind, "/log2n:", log),
              [=, how = how](benchmark::State& state) {
                transform(state, group, device, log, how);
              });
        }
      }
    }
  }
}

}  // namespace warpmsm::bench
