// The CPU back end's arithmetic, and its points.
#pragma once

#include "math/curve/forms.hpp"
#include "math/curve/subgroup.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "plan/scalars/group_chains.hpp"

namespace warpmsm::host {

/// The CPU back end's field of coordinates.
template <class G>
using FastField = math::Coordinate<G, math::Fp<typename G::Base, math::Limbs64>>;

/// The CPU always keeps the native form, since its affine additions beat those of an Edwards image.
template <class G, class F = FastField<G>>
using FastForm = math::NativeForm<math::AdditionGroup<G>, F>;

template <class G, class F>
bool is_in_subgroup(const typename FastForm<G, F>::Stored& point) {
  if constexpr (math::IsEdwards<G>) {
    return math::run_chain<G>(plan::chain_of_order<G>(), point).is_identity();
  } else {
    return math::in_subgroup<G>(FastForm<G, F>::to_point(point));
  }
}

}  // namespace warpmsm::host
