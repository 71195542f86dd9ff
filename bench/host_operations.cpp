// The operations on one CPU core.
#include "math/fp.hpp"
#include "math/limbs64.hpp"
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

template <class... G>
void register_groups(GroupList<G...> /*groups*/) {
  (OperationSet<G, math::Fp<typename G::Base, math::Limbs64>, HostRunner>::register_all(), ...);
}

}  // namespace

void register_host_operations() { register_groups(Groups{}); }

}  // namespace warpmsm::bench
