// The C functions of the Groth16 prover.
#include "api/c/c_arguments.hpp"

using namespace warpmsm;
using namespace warpmsm::api::c;

struct warpmsm_groth16_prover {  // NOLINT(readability-identifier-naming)
  Groth16Prover prover;
};

struct warpmsm_groth16_proof {  // NOLINT(readability-identifier-naming)
  Groth16Proof proof;
  std::string json = proof.to_json();
  std::string public_json = proof.public_to_json();
  std::size_t each = scalar_bytes(proof.a.group(), "raw");
  warpmsm_input public_values{sizeof(warpmsm_input),
                              proof.public_values.data(),
                              proof.public_values.size() / each,
                              each,
                              "raw",
                              0};
};

namespace {

template <class Make>
warpmsm_status give_prover(warpmsm_groth16_prover** place, warpmsm_error* error, const Make& make) {
  return guarded(error, [&] {
    *required(place, "the place for the prover") = nullptr;
    *place = new warpmsm_groth16_prover{make()};
  });
}

}  // namespace

warpmsm_status warpmsm_groth16_prover_new(const char* path, const warpmsm_options* options,
                                          warpmsm_groth16_prover** prover, warpmsm_error* error) {
  return give_prover(prover, error, [&] {
    return Groth16Prover(required(path, "the path"), options_from(options));
  });
}

warpmsm_status warpmsm_groth16_prover_parse(const void* file, size_t bytes,
                                            const warpmsm_options* options,
                                            warpmsm_groth16_prover** prover, warpmsm_error* error) {
  return give_prover(prover, error,
                     [&] { return Groth16Prover::parse({file, bytes}, options_from(options)); });
}

void warpmsm_groth16_prover_free(warpmsm_groth16_prover* prover) { delete prover; }

const char* warpmsm_groth16_prover_group(const warpmsm_groth16_prover* prover) {
  return prover != nullptr ? prover->prover.group().c_str() : nullptr;
}

const char* warpmsm_groth16_prover_device(const warpmsm_groth16_prover* prover) {
  return prover != nullptr ? prover->prover.device().c_str() : nullptr;
}

warpmsm_status warpmsm_groth16_prove(const warpmsm_groth16_prover* prover,
                                     const warpmsm_input* witness, warpmsm_groth16_proof** proof,
                                     warpmsm_error* error) {
  return guarded(error, [&] {
    *required(proof, "the place for the proof") = nullptr;
    const Groth16Prover& key = required(prover, "the prover")->prover;
    const Input wires = scalars_from(key.group(), witness);
    *proof = new warpmsm_groth16_proof{key.prove(wires.bytes, wires.format)};
  });
}

void warpmsm_groth16_proof_free(warpmsm_groth16_proof* proof) { delete proof; }

warpmsm_status warpmsm_groth16_proof_points(const warpmsm_groth16_proof* proof,
                                            const warpmsm_output* a, const warpmsm_output* b,
                                            const warpmsm_output* c, warpmsm_error* error) {
  return guarded(error, [&] {
    const Groth16Proof& points = required(proof, "the proof")->proof;
    std::vector<std::pair<Output, const Point&>> wanted;
    for (const auto& [output, point] : {std::pair(a, &points.a), {b, &points.b}, {c, &points.c}}) {
      if (output != nullptr) wanted.emplace_back(Output(point->group(), output), *point);
    }
    for (auto& [output, point] : wanted) output.append(point);
  });
}

const warpmsm_input* warpmsm_groth16_proof_public(const warpmsm_groth16_proof* proof) {
  return proof != nullptr ? &proof->public_values : nullptr;
}

const char* warpmsm_groth16_proof_to_json(const warpmsm_groth16_proof* proof) {
  return proof != nullptr ? proof->json.c_str() : nullptr;
}

const char* warpmsm_groth16_proof_public_to_json(const warpmsm_groth16_proof* proof) {
  return proof != nullptr ? proof->public_json.c_str() : nullptr;
}
