// The PTX arithmetic, case by case. On a new card or compiler, run these first.
#include <vector>

#include "cuda/field/tensor_limbs.cuh"
#include "cuda/runtime/launch.cuh"
#include "cuda/runtime/runtime.hpp"
#include "support/field_cases.hpp"
#include "support/for_each_group.hpp"
#include "support/tiny_curve.hpp"

namespace warpmsm::testing {
namespace {

template <class Params, class Arithmetic>
struct EvaluateField {
  using F = cuda::CalledFp<Params, Arithmetic>;
  using Limbs = Arithmetic;
  using M = typename F::M;
  using Input = FieldCase<typename F::Int>;
  using Output = FieldResults<typename F::Int>;
  static __device__ Output run(const Input& input) { return evaluate<F>(input); }
};

struct AddTinyPoints {
  using Limbs = cuda::PtxLimbs;
  using M = math::Modulus<TinyCurve<1>::Base>;
  using Input = TinyPair;
  using Output = TinySums;
  static __device__ Output run(const Input& pair) {
    return add_every_way<cuda::InlineFp<TinyCurve<1>::Base>>(pair);
  }
};

template <class Function>
__global__ void apply(const std::byte* inputs, std::byte* outputs, std::size_t count) {
  Function::Limbs::template prepare_block<typename Function::M>();
  const std::size_t i =
      min(std::size_t{cuda::thread_index()}, count - 1);  // The warp keeps in lockstep.
  reinterpret_cast<typename Function::Output*>(outputs)[i] =
      Function::run(reinterpret_cast<const typename Function::Input*>(inputs)[i]);
}

template <class Function, class Input, class Output = typename Function::Output>
std::vector<Output> on_device(const std::vector<Input>& inputs) {
  const std::size_t count = inputs.size();
  const cuda::OwnedStream owned = cuda::make_stream();
  const cuda::Stream stream = owned.get();
  const cuda::Buffer from = cuda::allocate(count * sizeof(Input));
  const cuda::Buffer to = cuda::allocate(count * sizeof(Output));
  cuda::copy_to_device(from.get(), inputs.data(), count * sizeof(Input), stream);
  cuda::launch_blocks(apply<Function>, util::divide_up(count, 64), 64,
                      Function::Limbs::template shared_bytes<typename Function::M>(64), stream,
                      from.get(), to.get(), count);
  std::vector<Output> outputs(count);
  cuda::copy_to_host(outputs.data(), to.get(), count * sizeof(Output), stream);
  cuda::synchronize(stream);
  return outputs;
}

template <class Params, class Limbs>
void expect_field_is_right() {
  auto cases = field_cases<Params>(cuda::CalledFp<Params>::kBound);
  // On secp256k1 the tensor method takes one product in millions beyond 2R, and this is one.
  using Int = typename math::Modulus<Params>::Int;
  cases.push_back({Params::kModulus - Int{79}, Params::kModulus - Int{839706}, {}, {}});
  const auto results = on_device<EvaluateField<Params, Limbs>>(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    SchoolField<Params>::expect(cases[i], results[i]);
    ASSERT_FALSE(::testing::Test::HasFailure());
  }
}

TEST(Arithmetic, Fields) {
  for_each_field([]<class Params>(Params) { expect_field_is_right<Params, cuda::PtxLimbs>(); });
}

TEST(Arithmetic, FieldsOnTheTensorCores) {
  if (cuda::attributes_of(apply<AddTinyPoints>).ptxVersion < cuda::TensorLimbs::kOldestCapability) {
    GTEST_SKIP() << "this card, or the code that was built for it, has no tensor method";
  }
  for_each_group([]<class G>(G) {
    if constexpr (G::kDegree == 1) expect_field_is_right<typename G::Base, cuda::TensorLimbs>();
  });
}

TEST(Arithmetic, XyzzOnAllPairsOfATinyCurve) {
  const auto pairs = all_tiny_pairs(1);
  const auto sums = on_device<AddTinyPoints>(pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) expect_sums(pairs[i], sums[i]);
}

}  // namespace
}  // namespace warpmsm::testing
