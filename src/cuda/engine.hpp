#pragma once

#include <cstddef>
#include <memory>

#include "core/group.hpp"
#include "core/planner.hpp"
#include "cuda/device.hpp"
#include "cuda/kernels.hpp"

namespace warpmsm::cuda {

/// A group in one form, its kernels, and the GPU that runs them.
struct Engine {
  const core::Group& group;
  core::Form form;
  const Kernels& kernels;
  std::shared_ptr<Device> device;

  std::size_t stored_bytes() const { return group.info().stored_bytes(form); }
  std::size_t sum_bytes() const { return group.info().sum_bytes(); }

  /// The device must be current.
  core::GpuTraits traits() const {
    return {device->multiprocessors, kernels.resident_blocks(), device->memory_bytes};
  }
};

}  // namespace warpmsm::cuda
