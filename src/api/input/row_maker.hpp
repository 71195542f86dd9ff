// Checks the scalars and indices of a call on Bases, and makes rows of them.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "core/requests.hpp"
#include "cuda/host_copies.hpp"
#include "warpmsm/interop.hpp"

namespace warpmsm::api {

/// It holds whatever the rows point to, other than the caller's own memory.
class RowMaker {
 public:
  /// `format` must outlive the making of rows. `copies` is for the bases' device.
  RowMaker(const math::GroupInfo& group, std::size_t bases, std::string_view format,
           cuda::HostCopies copies);

  core::Row operator()(const interop::Terms& terms);

 private:
  core::IndexList checked_list(codec::ScalarView indices, std::size_t scalars);
  core::Row of_scalars(Bytes scalars);

  const math::GroupInfo& group_;
  std::size_t bases_;
  std::string_view format_;
  cuda::HostCopies copies_;
  std::vector<std::shared_ptr<const void>> owners_;
};

}  // namespace warpmsm::api
