#pragma once

#include "core/formats.hpp"
#include "math/edwards.hpp"
#include "math/weierstrass.hpp"

namespace warpmsm::core {

/// Calls `use` with a value of the type that `form` names, for group G over the field F.
template <class G, class F, class Use>
decltype(auto) with_form([[maybe_unused]] Form form, const Use& use) {
  if constexpr (math::HasEdwardsForm<G>) {
    if (form == Form::kEdwards) return use(math::Edwards<G, F>{});
  }
  return use(math::Weierstrass<G, F>{});
}

}  // namespace warpmsm::core
