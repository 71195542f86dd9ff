// The CPU back end's arithmetic, and its points.
#pragma once

#include "host/decode_points.hpp"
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
template <class G>
using FastForm = math::NativeForm<math::AdditionGroup<G>, FastField<G>>;

/// Decodes and checks the points, into stored points of the group's native form.
template <class G>
auto decode_native(const core::Source& source, int threads, const util::Progress& progress) {
  using Form = FastForm<G>;
  return decode_points<G, math::Fp<typename G::Base, math::Limbs64>>(
      source, threads, progress, [](const auto& point) { return Form::from_affine(point); },
      [](const typename Form::Stored& point) {
        if constexpr (math::IsEdwards<G>) {
          return math::run_chain<G>(plan::chain_of_order<G>(), point).is_identity();
        } else {
          return math::in_subgroup<G>(Form::to_point(point));
        }
      });
}

}  // namespace warpmsm::host
