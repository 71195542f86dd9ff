/* Preloaded, this makes every MSM on resident bases free, and wrong. What a prover then takes is
 * the share that no MSM library can speed up. scripts/check-provers uses it. */
#include <string.h>
#include <warpmsm/warpmsm.h>

warpmsm_status warpmsm_bases_msm(const warpmsm_bases* bases, const warpmsm_input* scalars,
                                 size_t offset, const warpmsm_output* sum, warpmsm_error* error) {
  (void)bases, (void)scalars, (void)offset, (void)error;
  memset(sum->data, 0, sum->bytes);
  return WARPMSM_OK;
}
