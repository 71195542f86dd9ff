// The kernels on buckets that have only the integer arithmetic.
#include "cuda/bases/fold.cuh"
#include "cuda/field/team.cuh"
#include "cuda/kernels.hpp"
#include "cuda/msm/accumulate.cuh"
#include "cuda/msm/merge.cuh"
#include "cuda/msm/pair_sums.cuh"
#include "cuda/msm/reduce.cuh"
#include "groups_to_compile.hpp"
#include "math/curve/forms.hpp"

namespace warpmsm::cuda {

namespace {

/// `Form` is over CalledField, whose multiplications are function calls.
template <math::PointForm Form>
class BucketStages {
  using G = typename Form::Group;
  using W = Workers<G>;
  using Sum = OutOfLine<typename Form::Sum>;
  using CalledSum = typename Form::template Over<CalledLockstepField<G, PtxLimbs>>::Sum;
  using TeamSum = TeamPoint<G, CalledSum>;
  /// Over Fp the running sums have their products inline, which is up to a tenth faster.
  using RunningField = std::conditional_t<G::kDegree == 1, InlineLockstepField<G, PtxLimbs>,
                                          CalledLockstepField<G, PtxLimbs>>;
  using RunningSum = InLockstep<typename Form::template Over<RunningField>::Sum>;
  static constexpr auto kReduceSegments = reduce_segments<W, RunningSum, InLockstep<CalledSum>>;

 public:
  static BucketKernels table() {
    return {clear,
            halve_slices,
            merge_all<Teams<G>, TeamSum>,
            sum_segments,
            sum_bucket_set_segments,
            join_segments<Teams<G>, TeamSum>,
            join,
            fold,
            stack,
            bucket_set_stack};
  }

 private:
  static void clear(const ClearStage& stage, Stream stream) {
    if constexpr (Form::kZeroedSumIsIdentity) {
      fill(stage.buckets, 0, stage.count * sizeof(Sum) * W::kLanes, stream);
    } else {
      W::launch(clear_buckets<G, Sum>, stage.count, stream, stage);
    }
  }

  static void halve_slices([[maybe_unused]] const AccumulateStage& stage,
                           [[maybe_unused]] Stream stream) {
    if constexpr (plan::has_pair_sums(Form::kKind, G::kDegree, sizeof G::Base::kModulus)) {
      W::launch(add_pairs<G, InlineFp<typename G::Base>>, stage.output.partial_sums.count, stream,
                stage);
    }
  }

  static void sum_segments(const ReduceStage& stage, Stream stream) {
    W::launch(kReduceSegments, stage.segments * stage.sets, stream, stage);
  }

  static void sum_bucket_set_segments(const ReduceStage& stage, Stream stream) {
    W::launch(reduce_segments_with_gaps<W, Sum>, stage.segments * stage.sets, stream, stage);
  }

  static void join(const JoinStage& stage, Stream stream) {
    Teams<G>::launch(join_sets<Teams<G>, TeamSum>, stage.rows, stream, stage);
  }

  static void fold([[maybe_unused]] const FoldStage& stage, [[maybe_unused]] Stream stream) {
    if constexpr (Form::kKind == G::kForm && math::HasCofactor<G>) {
      Teams<G>::launch(fold_buckets<Teams<G>, TeamSum>, stage.additions(), stream, stage);
    }
  }

  static std::size_t stack() {
    return largest_stack(merge_partial_sums<Teams<G>, TeamSum>, kReduceSegments,
                         join_ranges<Teams<G>, TeamSum>);
  }

  static std::size_t bucket_set_stack() { return largest_stack(reduce_segments_with_gaps<W, Sum>); }
};

}  // namespace

template <class G>
BucketKernels bucket_kernels(math::Form form) {
  return math::with_form<math::AdditionGroup<G>, CalledField<G>>(
      form, []<class Form>(Form) { return BucketStages<Form>::table(); });
}

#define WARPMSM_BUCKET_KERNELS(G) template BucketKernels bucket_kernels<G>(math::Form);
WARPMSM_FOR_EACH_GROUP(WARPMSM_BUCKET_KERNELS)

}  // namespace warpmsm::cuda
