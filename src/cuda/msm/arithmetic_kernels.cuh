// The kernels that do nearly all of the multiplying, over either limb arithmetic.
#pragma once

#include "cuda/bases/multiples_table.cuh"
#include "cuda/kernels.hpp"
#include "cuda/msm/accumulate.cuh"
#include "math/curve/forms.hpp"

namespace warpmsm::cuda {

/// `Form` has its products inline. Those are up to a tenth faster than calls, and take three times
/// as long to compile. Here only accumulation takes them.
template <math::PointForm Form, class Limbs>
class ArithmeticStages {
  using G = typename Form::Group;
  using W = Workers<G, Limbs>;
  using Called = CalledLockstepField<G, Limbs>;
  using Native = math::NativeForm<G, Called>;
  static constexpr std::size_t kBlockBytes = EntryReader<W>::shared_bytes(plan::kBlockThreads);

 public:
  static ArithmeticKernels table() {
    return {accumulate, accumulate_on_one_sm, multiply_bases, resident_blocks, stack, table_stack};
  }

 private:
  static void accumulate(const AccumulateStage& stage, Stream stream) {
    launch_blocks(accumulate_slices<W, Form>,
                  util::divide_up(stage.output.partial_sums.count, W::kInBlock),
                  plan::kBlockThreads, kBlockBytes, stream, stage);
  }

  static void accumulate_on_one_sm(const AccumulateStage& stage, Stream stream) {
    constexpr std::uint32_t kThreads = kThreadsPerSm<G>;
    constexpr std::size_t kBytes = EntryReader<W>::shared_bytes(kThreads);
    static_assert(kBytes <= 48 << 10, "more would have to be asked for");
    launch_blocks(accumulate_slices<W, Form>, 1, kThreads, kBytes, stream, stage);
  }

  static void multiply_bases(const TableStage& stage, Stream stream) {
    W::launch(write_multiples<W, Native>, stage.count, stream, stage);
  }

  static std::uint32_t resident_blocks() {
    if (attributes_of(accumulate_slices<W, Form>).ptxVersion < Limbs::kOldestCapability) return 0;
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, accumulate_slices<W, Form>,
                                                        plan::kBlockThreads, kBlockBytes),
          "size a kernel");
    return blocks;
  }

  static std::size_t stack() { return largest_stack(accumulate_slices<W, Form>); }

  static std::size_t table_stack() { return largest_stack(write_multiples<W, Native>); }
};

template <class G, class Limbs>
ArithmeticKernels arithmetic_kernels(math::Form form) {
  return math::with_form<math::AdditionGroup<G>, InlineLockstepField<G, Limbs>>(
      form, []<class Form>(Form) { return ArithmeticStages<Form, Limbs>::table(); });
}

}  // namespace warpmsm::cuda
