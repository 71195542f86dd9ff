// The kernels of a group in one form, as tables of functions that queue them. Each operation fills
// its table in a file of its own.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cuda/runtime/stream_calls.hpp"
#include "cuda/stages.hpp"
#include "util/sample.hpp"

namespace warpmsm::cuda {

template <class Stage>
using Launch = void (*)(const Stage&, Stream);

/// Gives the largest stack that a thread of some kernels has on the current device.
using StackBytes = std::size_t (*)();

struct DecodeKernels {
  Launch<ImportStage> decode;
  StackBytes stack;
};

struct TableKernels {
  Launch<TableStage> store;
  StackBytes stack;
};

struct DigitKernels {
  Launch<DigitsStage> write;
  Launch<DigitsStage> list_terms;
  Launch<DigitsStage> tally;
  /// It does nothing in a group without GLV.
  Launch<ImageStage> write_images;
};

/// The kernels that exist for both the integer and the tensor method.
struct ArithmeticKernels {
  Launch<AccumulateStage> accumulate;
  /// The same kernel, as one block that fills an SM.
  Launch<AccumulateStage> accumulate_on_one_sm;
  Launch<TableStage> write_multiples;
  /// Gives how many blocks of the accumulation kernel an SM of the current device holds. It is zero
  /// if the device, or the code that was built for it, lacks this arithmetic.
  std::uint32_t (*resident_blocks)();
  StackBytes stack;
  StackBytes table_stack;
};

struct BucketKernels {
  Launch<ClearStage> clear;
  /// It does nothing in a form without the affine method.
  Launch<AccumulateStage> add_pairs;
  Launch<MergeStage> merge;
  Launch<ReduceStage> sum_segments;
  Launch<ReduceStage> sum_bucket_set_segments;
  Launch<ReduceStage> join_segments;
  Launch<JoinStage> join_sets;
  /// It does nothing unless the form is the native one of a group with a cofactor.
  Launch<FoldStage> fold;
  StackBytes stack;
  StackBytes bucket_set_stack;
};

struct MulKernels {
  Launch<ChainStage> run_chains;
  Launch<WindowStage> add_windows;
  Launch<AddendStage> add_addends;
  Launch<PointButterflyStage> add_butterflies;
  Launch<ExportStage> export_products;
  StackBytes chain_stack;
  StackBytes window_stack;
};

/// Groups of the same order share these.
struct FieldKernels {
  Launch<VectorStage> compute;
  Launch<NttStage> run_pass;
  StackBytes stack;
};

struct Kernels {
  DecodeKernels points;
  TableKernels table;
  DigitKernels digits;
  ArithmeticKernels integer;
  ArithmeticKernels tensor;
  BucketKernels buckets;
  MulKernels mul;
  FieldKernels field;

  const ArithmeticKernels& arithmetic(plan::GpuMethod method) const {
    return method == plan::GpuMethod::kTensor ? tensor : integer;
  }
};

template <class G>
DecodeKernels decode_kernels();  // bases/import_kernels.cu
template <class G>
TableKernels table_kernels(math::Form form);  // bases/import_kernels.cu
template <class G>
DigitKernels digit_kernels();  // msm/digit_kernels.cu
template <class G, class Limbs>
ArithmeticKernels arithmetic_kernels(math::Form form);  // msm/{integer,tensor}_kernels.cu
template <class G>
BucketKernels bucket_kernels(math::Form form);  // msm/bucket_kernels.cu
template <class G>
MulKernels mul_kernels();  // mul/mul_kernels.cu
template <class G>
FieldKernels field_kernels();  // ntt/field_kernels.cu

struct PtxLimbs;
struct TensorLimbs;

template <class G>
const Kernels& kernels_of(math::Form form) {
  const auto in = [](math::Form kind) {
    return Kernels{decode_kernels<G>(),
                   table_kernels<G>(kind),
                   digit_kernels<G>(),
                   arithmetic_kernels<G, PtxLimbs>(kind),
                   arithmetic_kernels<G, TensorLimbs>(kind),
                   bucket_kernels<G>(kind),
                   mul_kernels<G>(),
                   field_kernels<G>()};
  };
  static const Kernels native = in(G::kForm);
  static const Kernels edwards = in(math::Form::kEdwards);
  return form == G::kForm ? native : edwards;
}

// These are the same for every group.

void write_subset_entries(const SubsetEntryStage& stage, Stream stream);  // bases/subset_entries.cu

/// Queues a copy of a sample of scalars on the current GPU, end to end into pinned memory.
void pick_scalars(codec::ScalarView scalars, const util::Sample& sample, std::uint8_t* pinned,
                  Stream stream);

/// Swaps each value with the one whose position in the row has the reversed bits.
void reverse_rows(std::uint8_t* values, std::uint64_t count, int log, int bytes_each,
                  Stream stream);

}  // namespace warpmsm::cuda
