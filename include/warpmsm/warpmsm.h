/* The C interface of warpmsm, in the library warpmsm_c. Names and rules are those of warpmsm.hpp.
 *
 * A struct that the caller fills begins with its own size, so that later releases can add to its
 * end. Zero it, set `struct_size`, and then set the fields that differ from their defaults.
 *
 * A call that can fail returns a status and, unless `error` is NULL, writes the cause there. Every
 * call is thread-safe, and nothing is constant-time. */
#ifndef WARPMSM_H
#define WARPMSM_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum warpmsm_status {
  WARPMSM_OK = 0,
  WARPMSM_BAD_INPUT = 1,
  WARPMSM_OUT_OF_MEMORY = 2,
  WARPMSM_FILE_ERROR = 3,
  WARPMSM_DEVICE_ERROR = 4,
  WARPMSM_OTHER_ERROR = 5,
  WARPMSM_CANCELLED = 6
} warpmsm_status;

/* The caller holds the message, so that it survives a goroutine's move to another thread. */
typedef struct warpmsm_error {
  char message[1024];
} warpmsm_error;

/* Points or scalars where they lie, at any alignment. They are never written to. */
typedef struct warpmsm_input {
  size_t struct_size;
  const void* data;
  size_t count;
  size_t stride;      /* Bytes from one to the next. 0: packed. */
  const char* format; /* NULL: "raw". */
  size_t on_gpu;      /* Not 0: `data` is a CUDA device pointer. */
} warpmsm_input;

/* Room in the host's memory for results, which are packed. */
typedef struct warpmsm_output {
  size_t struct_size;
  void* data;
  size_t bytes;
  const char* format; /* NULL: "raw". */
} warpmsm_output;

/* A NULL pointer to this means every default. */
typedef struct warpmsm_options {
  size_t struct_size;
  const char* device;     /* NULL: "auto". Several GPUs are "cuda:0,cuda:1". */
  const char* validate;   /* NULL: "subgroup". */
  const char* precompute; /* NULL: no table. "auto", "bucket_set", or a count such as "4". */
  int threads;            /* 0: one for each core. */
  int window;             /* 0: chosen for the job. */
  size_t memory_limit;    /* Bytes on each GPU. 0: what is free. */
  /* NULL, or told how many terms are done, on the calling thread. Returning other than 0 cancels
   * the call. Bases keep it and its context for their later calls. */
  int (*progress)(void* context, size_t done, size_t total);
  void* progress_context;
  const char* method; /* NULL: "auto". "integer", "tensor" or "affine". */
  size_t row_length;  /* The terms in a typical MSM, to choose the table for. 0: all the bases. */
} warpmsm_options;

/* A NULL pointer to this means every default. */
typedef struct warpmsm_ntt_options {
  size_t struct_size;
  const warpmsm_input* coset; /* NULL: 1. One scalar: the values are those at coset * root^i. */
  const char* input_order;    /* NULL: "natural". Or "bit_reversed". */
  const char* output_order;   /* The same. */
} warpmsm_ntt_options;

/* Packed scalars that are transformed where they lie, "raw" or "montgomery" alike. */
typedef struct warpmsm_values {
  size_t struct_size;
  void* data;
  size_t count;
  size_t on_gpu; /* Not 0: `data` is on the domain's GPU, at a multiple of 16 bytes. */
  void* stream;  /* On a GPU the call only queues its work on this cudaStream_t, or NULL. */
} warpmsm_values;

typedef struct warpmsm_bases warpmsm_bases;
typedef struct warpmsm_domain warpmsm_domain;
typedef struct warpmsm_future warpmsm_future;
typedef struct warpmsm_groth16_proof warpmsm_groth16_proof;
typedef struct warpmsm_groth16_prover warpmsm_groth16_prover;
typedef struct warpmsm_scalars warpmsm_scalars;
typedef struct warpmsm_set warpmsm_set;

/* Such as "0.4.0". */
const char* warpmsm_version(void);

/* The names of this build's groups and of the usable GPUs, and NULL after the last. */
const char* warpmsm_group(size_t index);
const char* warpmsm_device(size_t index);

/* What warpmsm has had to do without, such as a GPU that "auto" passed over, and why. Oldest first,
 * and NULL after the last. */
const char* warpmsm_warning(size_t index);

/* Measures one GPU for a group, or for all if that is NULL, and saves the fastest settings. A
 * `max_terms` of 0 means 2^24. Unless `chosen` is NULL it gets a line of text for each group, cut
 * to `chosen_bytes` with its NUL. */
warpmsm_status warpmsm_tune(const char* group, size_t max_terms, const warpmsm_options* options,
                            char* chosen, size_t chosen_bytes, warpmsm_error* error);

/* The size of one point in that format. */
warpmsm_status warpmsm_point_bytes(const char* group, const char* format, size_t* bytes,
                                   warpmsm_error* error);

/* The group's standard generator. */
warpmsm_status warpmsm_generator(const char* group, const warpmsm_output* point,
                                 warpmsm_error* error);

/* Fills `bytes` bytes with the group's order r, little-endian. 48 bytes hold any group's. */
warpmsm_status warpmsm_order(const char* group, void* order, size_t bytes, warpmsm_error* error);

/* What an MSM of that many terms takes on one GPU at full speed, resident bases included. */
warpmsm_status warpmsm_memory_needed(const char* group, size_t terms,
                                     const warpmsm_options* options, size_t* bytes,
                                     warpmsm_error* error);

/* Frees the GPU scratch memory that is kept between calls. */
warpmsm_status warpmsm_release_memory(warpmsm_error* error);

/* The sum of scalars[i] * points[i]. */
warpmsm_status warpmsm_msm(const char* group, const warpmsm_input* points,
                           const warpmsm_input* scalars, const warpmsm_options* options,
                           const warpmsm_output* sum, warpmsm_error* error);

/* The products scalars[i] * points[i]. A side of length one is repeated against the other. The
 * output must not overlap the input, and holds nothing of use after an error. */
warpmsm_status warpmsm_mul(const char* group, const warpmsm_input* points,
                           const warpmsm_input* scalars, const warpmsm_options* options,
                           const warpmsm_output* products, warpmsm_error* error);

/* The same with plus[i] added to each. `plus` may be NULL, and is repeated if it has one point. */
warpmsm_status warpmsm_mul_plus(const char* group, const warpmsm_input* points,
                                const warpmsm_input* scalars, const warpmsm_input* plus,
                                const warpmsm_options* options, const warpmsm_output* products,
                                warpmsm_error* error);

/* The sum of a few points, on the CPU. For one point, that converts it to another format, and for
 * none it gives the identity. They may be any points of the curve, in the subgroup or not. */
warpmsm_status warpmsm_add(const char* group, const warpmsm_input* points,
                           const warpmsm_output* sum, warpmsm_error* error);

/* Bases: points that are decoded and checked once, and stay on their device. */

warpmsm_status warpmsm_bases_new(const char* group, const warpmsm_input* points,
                                 const warpmsm_options* options, warpmsm_bases** bases,
                                 warpmsm_error* error);
warpmsm_status warpmsm_bases_load(const char* path, const warpmsm_options* options,
                                  warpmsm_bases** bases, warpmsm_error* error);
warpmsm_status warpmsm_bases_save(const warpmsm_bases* bases, const char* path,
                                  warpmsm_error* error);
void warpmsm_bases_free(warpmsm_bases* bases);

/* The strings live as long as the bases. For NULL these give 0 or NULL. */
size_t warpmsm_bases_size(const warpmsm_bases* bases);
const char* warpmsm_bases_group(const warpmsm_bases* bases);
const char* warpmsm_bases_device(const warpmsm_bases* bases);
const char* warpmsm_bases_precompute(const warpmsm_bases* bases);

/* The sum of scalars[i] * bases[offset + i]. */
warpmsm_status warpmsm_bases_msm(const warpmsm_bases* bases, const warpmsm_input* scalars,
                                 size_t offset, const warpmsm_output* sum, warpmsm_error* error);

/* One sum for each of an array of rows, which share a format. `offsets` may be NULL for zeros. */
warpmsm_status warpmsm_bases_msm_batch(const warpmsm_bases* bases, const warpmsm_input* rows,
                                       const size_t* offsets, size_t row_count,
                                       const warpmsm_output* sums, warpmsm_error* error);

/* warpmsm_bases_msm without waiting, on a cudaStream_t or NULL. The scalars must stay until the
 * result has come or the future is freed; the bases need not. Errors of the MSM itself come with
 * the result. */
warpmsm_status warpmsm_bases_submit(const warpmsm_bases* bases, const warpmsm_input* scalars,
                                    void* stream, size_t offset, warpmsm_future** future,
                                    warpmsm_error* error);
warpmsm_status warpmsm_future_result(const warpmsm_future* future, const warpmsm_output* sum,
                                     warpmsm_error* error);
/* Not 0 if the MSM has ended, well or badly, so that its result would not wait for it. */
int warpmsm_future_done(const warpmsm_future* future);
/* Waits for the MSM, or drops one on the CPU that has not begun. */
void warpmsm_future_free(warpmsm_future* future);

/* The same three for the sum of scalars[i] * bases[indices[i]]. Indices must name their format,
 * from "uint8" to "int64". `scalars` and `rows` may be NULL for the plain sum of those bases. */
warpmsm_status warpmsm_bases_msm_indexed(const warpmsm_bases* bases, const warpmsm_input* scalars,
                                         const warpmsm_input* indices, const warpmsm_output* sum,
                                         warpmsm_error* error);
warpmsm_status warpmsm_bases_msm_batch_indexed(const warpmsm_bases* bases,
                                               const warpmsm_input* rows,
                                               const warpmsm_input* indices, size_t row_count,
                                               const warpmsm_output* sums, warpmsm_error* error);
warpmsm_status warpmsm_bases_submit_indexed(const warpmsm_bases* bases,
                                            const warpmsm_input* scalars,
                                            const warpmsm_input* indices, void* stream,
                                            warpmsm_future** future, warpmsm_error* error);

/* Scalars: copied once, to stay on their device for many MSMs. */

warpmsm_status warpmsm_scalars_new(const char* group, const warpmsm_input* input,
                                   const warpmsm_options* options, warpmsm_scalars** scalars,
                                   warpmsm_error* error);
/* The same, but it refuses a value that is negative, or r or more. */
warpmsm_status warpmsm_scalars_new_canonical(const char* group, const warpmsm_input* input,
                                             const warpmsm_options* options,
                                             warpmsm_scalars** scalars, warpmsm_error* error);
/* This goes wherever scalars do, in any group of the same order, until they are freed. For a slice,
 * copy it, lower `count`, and advance `data` by `stride` for each scalar that is skipped. Its
 * `format` is their handle. */
const warpmsm_input* warpmsm_scalars_input(const warpmsm_scalars* scalars);
/* Futures that use them may still be under way. */
void warpmsm_scalars_free(warpmsm_scalars* scalars);

/* These make new scalars, element by element. An operand of size one is repeated. */
warpmsm_status warpmsm_scalars_add(const warpmsm_scalars* a, const warpmsm_scalars* b,
                                   warpmsm_scalars** sums, warpmsm_error* error);
warpmsm_status warpmsm_scalars_subtract(const warpmsm_scalars* a, const warpmsm_scalars* b,
                                        warpmsm_scalars** differences, warpmsm_error* error);
warpmsm_status warpmsm_scalars_multiply(const warpmsm_scalars* a, const warpmsm_scalars* b,
                                        warpmsm_scalars** products, warpmsm_error* error);
warpmsm_status warpmsm_scalars_inverse(const warpmsm_scalars* scalars, warpmsm_scalars** inverses,
                                       warpmsm_error* error);
warpmsm_status warpmsm_scalars_pick(const warpmsm_scalars* scalars, const warpmsm_input* indices,
                                    warpmsm_scalars** picked, warpmsm_error* error);

/* These write values below r, as "raw", "montgomery" or "big_endian". */
warpmsm_status warpmsm_scalars_sum(const warpmsm_scalars* scalars, const warpmsm_output* sum,
                                   warpmsm_error* error);
warpmsm_status warpmsm_scalars_to_bytes(const warpmsm_scalars* scalars,
                                        const warpmsm_output* values, warpmsm_error* error);

/* Domains: the powers of a root of unity, for number-theoretic transforms. */

/* `generator` and `root` are each one scalar or NULL, and at least one is NULL. The domain keeps
 * the options' `validate` and `progress` for its transforms over points. */
warpmsm_status warpmsm_domain_new(const char* group, size_t size, const warpmsm_input* generator,
                                  const warpmsm_input* root, const warpmsm_options* options,
                                  warpmsm_domain** domain, warpmsm_error* error);
void warpmsm_domain_free(warpmsm_domain* domain);

/* The string lives as long as the domain. For NULL it is NULL. */
const char* warpmsm_domain_device(const warpmsm_domain* domain);
/* The root's powers, from 1 on. */
warpmsm_status warpmsm_domain_elements(const warpmsm_domain* domain, warpmsm_scalars** powers,
                                       warpmsm_error* error);

/* From coefficients to values, and back. The results lie on the domain's device. */
warpmsm_status warpmsm_ntt(const warpmsm_domain* domain, const warpmsm_input* coefficients,
                           const warpmsm_ntt_options* options, warpmsm_scalars** values,
                           warpmsm_error* error);
warpmsm_status warpmsm_intt(const warpmsm_domain* domain, const warpmsm_input* values,
                            const warpmsm_ntt_options* options, warpmsm_scalars** coefficients,
                            warpmsm_error* error);

warpmsm_status warpmsm_ntt_in_place(const warpmsm_domain* domain, const warpmsm_values* values,
                                    const warpmsm_ntt_options* options, warpmsm_error* error);
warpmsm_status warpmsm_intt_in_place(const warpmsm_domain* domain, const warpmsm_values* values,
                                     const warpmsm_ntt_options* options, warpmsm_error* error);

/* The same over points of the domain's group. */
warpmsm_status warpmsm_ntt_points(const warpmsm_domain* domain, const warpmsm_input* points,
                                  const warpmsm_ntt_options* options, const warpmsm_output* results,
                                  warpmsm_error* error);
warpmsm_status warpmsm_intt_points(const warpmsm_domain* domain, const warpmsm_input* points,
                                   const warpmsm_ntt_options* options,
                                   const warpmsm_output* results, warpmsm_error* error);

/* Sets: the points or scalars in a file. A NULL section is the reader's first. */

warpmsm_status warpmsm_read_ptau(const char* path, const char* section, warpmsm_set** set,
                                 warpmsm_error* error);
warpmsm_status warpmsm_read_zkey(const char* path, const char* section, warpmsm_set** set,
                                 warpmsm_error* error);
warpmsm_status warpmsm_read_kzg_setup(const char* path, const char* section, warpmsm_set** set,
                                      warpmsm_error* error);
warpmsm_status warpmsm_read_halo2_params(const char* path, const char* section, warpmsm_set** set,
                                         warpmsm_error* error);
warpmsm_status warpmsm_read_wtns(const char* path, warpmsm_set** set, warpmsm_error* error);

/* The same, for a file that is already in memory. It must stay as it is until the set is freed. */
warpmsm_status warpmsm_parse_ptau(const void* file, size_t bytes, const char* section,
                                  warpmsm_set** set, warpmsm_error* error);
warpmsm_status warpmsm_parse_zkey(const void* file, size_t bytes, const char* section,
                                  warpmsm_set** set, warpmsm_error* error);
warpmsm_status warpmsm_parse_kzg_setup(const void* file, size_t bytes, const char* section,
                                       warpmsm_set** set, warpmsm_error* error);
warpmsm_status warpmsm_parse_halo2_params(const void* file, size_t bytes, const char* section,
                                          warpmsm_set** set, warpmsm_error* error);
warpmsm_status warpmsm_parse_wtns(const void* file, size_t bytes, warpmsm_set** set,
                                  warpmsm_error* error);

void warpmsm_set_free(warpmsm_set* set);

/* These live as long as the set. The input's stride is never 0, and scalars have no group.
 * The `format` of a witness is "raw:" and the order of its field, such as "raw:0x3064...0001". A
 * group of another order refuses any scalars in that format. */
const warpmsm_input* warpmsm_set_input(const warpmsm_set* set);
const char* warpmsm_set_group(const warpmsm_set* set);

/* Groth16: a .zkey that is checked once, and stays on its device for many proofs. */

/* From a path, or from a file in memory. Neither needs the file afterwards. */
warpmsm_status warpmsm_groth16_prover_new(const char* path, const warpmsm_options* options,
                                          warpmsm_groth16_prover** prover, warpmsm_error* error);
warpmsm_status warpmsm_groth16_prover_parse(const void* file, size_t bytes,
                                            const warpmsm_options* options,
                                            warpmsm_groth16_prover** prover, warpmsm_error* error);
void warpmsm_groth16_prover_free(warpmsm_groth16_prover* prover);

/* The curve's G1, and where the key is. These live as long as the prover. For NULL they are NULL.
 */
const char* warpmsm_groth16_prover_group(const warpmsm_groth16_prover* prover);
const char* warpmsm_groth16_prover_device(const warpmsm_groth16_prover* prover);

/* `witness` has the value of each wire, as the input of a .wtns does. The proof has passed the
 * key's own verifying equation. A witness that breaks a constraint gives WARPMSM_BAD_INPUT. */
warpmsm_status warpmsm_groth16_prove(const warpmsm_groth16_prover* prover,
                                     const warpmsm_input* witness, warpmsm_groth16_proof** proof,
                                     warpmsm_error* error);
void warpmsm_groth16_proof_free(warpmsm_groth16_proof* proof);

/* `b` is in G2, and the others are in G1. Any may be NULL. */
warpmsm_status warpmsm_groth16_proof_points(const warpmsm_groth16_proof* proof,
                                            const warpmsm_output* a, const warpmsm_output* b,
                                            const warpmsm_output* c, warpmsm_error* error);

/* The public values as raw scalars, and what snarkjs calls proof.json and public.json. These live
 * as long as the proof. For NULL they are NULL. */
const warpmsm_input* warpmsm_groth16_proof_public(const warpmsm_groth16_proof* proof);
const char* warpmsm_groth16_proof_to_json(const warpmsm_groth16_proof* proof);
const char* warpmsm_groth16_proof_public_to_json(const warpmsm_groth16_proof* proof);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */

#endif /* WARPMSM_H */
