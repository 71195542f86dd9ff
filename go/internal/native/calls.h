/* The calls that can be cancelled. Each ends early once `*cancelled` is not zero. */
#include <stdint.h>
#include <warpmsm/warpmsm.h>

warpmsm_status go_msm(const int32_t* cancelled, const char* group, const warpmsm_input* points,
                      const warpmsm_input* scalars, warpmsm_options options,
                      const warpmsm_output* sum, warpmsm_error* error);

warpmsm_status go_mul(const int32_t* cancelled, const char* group, const warpmsm_input* points,
                      const warpmsm_input* scalars, const warpmsm_input* plus,
                      warpmsm_options options, const warpmsm_output* products,
                      warpmsm_error* error);

/* From `path` if that is not NULL, and otherwise from `points`. */
warpmsm_status go_make_bases(const int32_t* cancelled, const char* path, const char* group,
                             const warpmsm_input* points, warpmsm_options options,
                             warpmsm_bases** bases, warpmsm_error* error);

warpmsm_status go_save_bases(const int32_t* cancelled, const warpmsm_bases* bases, const char* path,
                             warpmsm_error* error);

/* With `indices` if those are not NULL, and otherwise with `offsets`. */
warpmsm_status go_msm_batch(const int32_t* cancelled, const warpmsm_bases* bases,
                            const warpmsm_input* rows, const size_t* offsets,
                            const warpmsm_input* indices, size_t row_count,
                            const warpmsm_output* sums, warpmsm_error* error);

/* From `path` if that is not NULL, and otherwise from the file's contents. */
warpmsm_status go_make_prover(const int32_t* cancelled, const char* path, const void* zkey,
                              size_t bytes, warpmsm_options options,
                              warpmsm_groth16_prover** prover, warpmsm_error* error);

warpmsm_status go_prove(const int32_t* cancelled, const warpmsm_groth16_prover* prover,
                        const void* wtns, size_t bytes, warpmsm_groth16_proof** proof,
                        warpmsm_error* error);
