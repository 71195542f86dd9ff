// clang-format off
//go:build cgo && linux
// clang-format on

#include "calls.h"

/* Bases keep one callback for all their calls, and it runs on the thread of each call. A goroutine
 * stays on its thread for as long as it is in C. */
static _Thread_local const int32_t* flag_of_call;

static int is_cancelled(void* context, size_t done, size_t total) {
  (void)context, (void)done, (void)total;
  return __atomic_load_n(flag_of_call, __ATOMIC_RELAXED);
}

warpmsm_status go_msm(const int32_t* cancelled, const char* group, const warpmsm_input* points,
                      const warpmsm_input* scalars, warpmsm_options options,
                      const warpmsm_output* sum, warpmsm_error* error) {
  flag_of_call = cancelled;
  options.progress = is_cancelled;
  return warpmsm_msm(group, points, scalars, &options, sum, error);
}

warpmsm_status go_mul(const int32_t* cancelled, const char* group, const warpmsm_input* points,
                      const warpmsm_input* scalars, const warpmsm_input* plus,
                      warpmsm_options options, const warpmsm_output* products,
                      warpmsm_error* error) {
  flag_of_call = cancelled;
  options.progress = is_cancelled;
  return warpmsm_mul_plus(group, points, scalars, plus, &options, products, error);
}

warpmsm_status go_make_bases(const int32_t* cancelled, const char* path, const char* group,
                             const warpmsm_input* points, warpmsm_options options,
                             warpmsm_bases** bases, warpmsm_error* error) {
  flag_of_call = cancelled;
  options.progress = is_cancelled;
  if (path != NULL) return warpmsm_bases_load(path, &options, bases, error);
  return warpmsm_bases_new(group, points, &options, bases, error);
}

warpmsm_status go_save_bases(const int32_t* cancelled, const warpmsm_bases* bases, const char* path,
                             warpmsm_error* error) {
  flag_of_call = cancelled;
  return warpmsm_bases_save(bases, path, error);
}

warpmsm_status go_msm_batch(const int32_t* cancelled, const warpmsm_bases* bases,
                            const warpmsm_input* rows, const size_t* offsets,
                            const warpmsm_input* indices, size_t row_count,
                            const warpmsm_output* sums, warpmsm_error* error) {
  flag_of_call = cancelled;
  if (indices != NULL)
    return warpmsm_bases_msm_batch_indexed(bases, rows, indices, row_count, sums, error);
  if (row_count == 1) return warpmsm_bases_msm(bases, rows, *offsets, sums, error);
  return warpmsm_bases_msm_batch(bases, rows, offsets, row_count, sums, error);
}

warpmsm_status go_make_prover(const int32_t* cancelled, const char* path, const void* zkey,
                              size_t bytes, warpmsm_options options,
                              warpmsm_groth16_prover** prover, warpmsm_error* error) {
  flag_of_call = cancelled;
  options.progress = is_cancelled;
  if (path != NULL) return warpmsm_groth16_prover_new(path, &options, prover, error);
  return warpmsm_groth16_prover_parse(zkey, bytes, &options, prover, error);
}

warpmsm_status go_prove(const int32_t* cancelled, const warpmsm_groth16_prover* prover,
                        const void* wtns, size_t bytes, warpmsm_groth16_proof** proof,
                        warpmsm_error* error) {
  flag_of_call = cancelled;
  warpmsm_set* witness = NULL;
  warpmsm_status status = warpmsm_parse_wtns(wtns, bytes, &witness, error);
  if (status == WARPMSM_OK)
    status = warpmsm_groth16_prove(prover, warpmsm_set_input(witness), proof, error);
  warpmsm_set_free(witness);
  return status;
}
