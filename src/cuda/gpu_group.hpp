#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/backend.hpp"
#include "cuda/kernels.hpp"
#include "cuda/runtime/locked_device.hpp"
#include "plan/gpu/gpu_planner.hpp"

namespace warpmsm::cuda {

/// A group in one form, its kernels, and the GPU that runs them.
struct GpuGroup {
  const core::Group& group;
  math::Form form;
  const Kernels& kernels;
  std::shared_ptr<Device> device;
  plan::Tuning tuning{};
  plan::MethodRecord methods = plan::MethodRecord::untested();
  /// These two test points for the subgroup. The first finds the sums of subsets. It has the native
  /// form, and is null unless it is needed and trusted. The second does the rest.
  std::shared_ptr<const GpuGroup> subset_adder{};
  std::shared_ptr<const core::Backend> cpu{};

  /// How many of the source's points this GPU would put into subsets.
  std::uint64_t points_to_test(const core::Source& source) const {
    return subset_adder && source.needs_subgroup_test(group.info()) ? source.bases() : 0;
  }

  std::size_t stored_bytes() const { return group.info().stored_bytes(form); }
  std::size_t sum_bytes() const { return group.info().sum_bytes(); }

  /// Describes the GPU for the planner, with all its memory as the budget. It must be current.
  plan::GpuTraits traits() const {
    // Asking about a kernel makes the driver load it.
    const bool trusts_tensor = methods.trusts(plan::GpuMethod::kTensor);
    return {device->multiprocessors,
            kernels.integer.resident_blocks(),
            device->memory_bytes,
            tuning,
            trusts_tensor ? kernels.tensor.resident_blocks() : 0,
            methods};
  }

  /// Whether the card, and the code that was built for it, have the tensor method.
  bool has_tensor_method() const {
    const DeviceGuard guard(device->ordinal);
    return kernels.tensor.resident_blocks() > 0;
  }

  void build_table(plan::GpuMethod method, const TableStage& stage, Stream stream) const {
    kernels.arithmetic(method).write_multiples(stage, stream);
    kernels.table.store(stage, stream);
  }

  std::size_t table_stack(plan::GpuMethod method) const {
    return std::max(kernels.arithmetic(method).table_stack(), kernels.table.stack());
  }

  /// Group::finish, for sums as they come from the GPU. It spoils them.
  std::vector<math::RawPoint> finish(std::span<std::byte> sums, int sets, int window) const {
    to_host_layout(sums, sum_bytes());
    return group.finish(form, sums, sets, window);
  }

  /// Rearranges points from their workers' shares (see workers.cuh) into whole coordinates.
  void to_host_layout(std::span<std::byte> points, std::size_t point_bytes) const {
    if (group.info().degree == 1) return;
    const std::size_t element = group.info().element_bytes;
    std::vector<std::byte> shares(point_bytes);
    for (std::size_t at = 0; at < points.size(); at += point_bytes) {
      std::copy_n(&points[at], point_bytes, shares.begin());
      for (std::size_t i = 0; i < point_bytes / element; ++i) {
        std::copy_n(&shares[i % 2 * point_bytes / 2 + i / 2 * element], element,
                    &points[at + i * element]);
      }
    }
  }
};

}  // namespace warpmsm::cuda
