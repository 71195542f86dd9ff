#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/group.hpp"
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
  /// The planner takes only methods that are trusted here.
  bool trusts_affine = true;
  bool trusts_tensor = false;
  bool tensor_won_race = false;

  std::size_t stored_bytes() const { return group.info().stored_bytes(form); }
  std::size_t sum_bytes() const { return group.info().sum_bytes(); }

  /// Describes the GPU for the planner, with all its memory as the budget. It must be current.
  plan::GpuTraits traits() const {
    return {device->multiprocessors, kernels.integer.resident_blocks(),
            device->memory_bytes,    tuning,
            trusts_affine,           trusts_tensor ? kernels.tensor.resident_blocks() : 0,
            tensor_won_race};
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
