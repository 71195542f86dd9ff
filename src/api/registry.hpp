// The groups in this build, and the choice of a back end for them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/backend.hpp"
#include "cuda/gpu_backend.hpp"

namespace warpmsm::api {

struct GroupEntry {
  using OpenHost = std::unique_ptr<core::Backend> (*)(const core::Group&);
  using Recode = std::size_t (*)(const core::Group&, codec::PointView, codec::Validation,
                                 codec::PointFormat, std::uint8_t*);

  std::string_view name;
  const core::Group& group;
  OpenHost open_cpu;
  OpenHost open_reference;
  cuda::FindKernels kernels;  // Null in a build without CUDA.
  Recode recode_on_cpu = nullptr;

  const math::GroupInfo& info() const { return group.info(); }
};

std::span<const GroupEntry> all_groups();
const GroupEntry& find_group(std::string_view name);

std::unique_ptr<core::Backend> open_gpu(const GroupEntry& group, const cuda::Card& card,
                                        const plan::Tuning& tuning);

/// Starts the GPU that `device` names, where "auto" is the current one. Anything else is refused.
cuda::Card start_one_gpu(std::string_view device);

/// The back end that `device` names. "auto" takes the GPU that holds the input, if one does, and
/// otherwise decides by the number of terms. It warns when it has to pass over a GPU.
std::unique_ptr<core::Backend> open_backend(const GroupEntry& group, std::string_view device,
                                            std::size_t terms, std::optional<int> input_gpu = {});

}  // namespace warpmsm::api
