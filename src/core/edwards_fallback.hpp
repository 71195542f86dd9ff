// A GPU keeps the bases of BLS12-377 G1 in an Edwards form, which adds faster but cannot hold or
// add every point outside the subgroup (see math/curve/edwards_image.hpp). This wrapper hides that:
// when the form fails, it moves the bases to the Weierstrass form for good, and repeats the call.
#pragma once

#include <functional>
#include <memory>

#include "core/backend.hpp"

namespace warpmsm::core {

/// Computes one MSM without taking any GPU's lock. The scalars and indices may lie on a GPU.
using SumOnHost = std::function<math::RawPoint(const Source&, const Row&, const Settings&)>;

/// The futures of `backend` must stay valid after their bases are gone. `sum_on_host` repeats a
/// call whose result is read inside a progress callback, where the GPU may be locked.
std::unique_ptr<Backend> with_edwards_fallback(const math::GroupInfo& group,
                                               std::unique_ptr<Backend> backend,
                                               SumOnHost sum_on_host);

}  // namespace warpmsm::core
