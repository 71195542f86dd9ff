// The operations on one CPU core.
#include "operations.hpp"

namespace warpmsm::bench {
namespace {

struct HostRunner {
  static constexpr const char* kDevice = "cpu";

  template <class Operation, class F>
  static math::Xyzz<F> run(benchmark::State& state, math::Affine<F> start) {
    math::Xyzz<F> end{};
    measure(state, [&] {
      benchmark::DoNotOptimize(start);
      end = Operation::template chain<Operation>(start);
    });
    state.SetItemsProcessed(state.iterations() * kSteps);
    return end;
  }
};

}  // namespace

void register_host_operations() { register_operations<HostRunner>(); }

}  // namespace warpmsm::bench
