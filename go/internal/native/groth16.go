//go:build cgo && linux

package native

// #include "calls.h"
import "C"

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"unsafe"
)

// A Groth16Prover holds a key on its device.
type Groth16Prover struct {
	*owned[*C.warpmsm_groth16_prover]
	Group  string
	Device string
}

// NewGroth16Prover reads the file at path, or if that is empty, contents.
func NewGroth16Prover(ctx context.Context, path string, contents []byte, options Options) (*Groth16Prover, error) {
	var handle *C.warpmsm_groth16_prover
	err := run(ctx, func(c *call) func() C.warpmsm_status {
		name, file, o := c.text(path), c.input(Elements(contents)), c.options(options)
		return func() C.warpmsm_status {
			return C.go_make_prover(c.flag(), name, file.data, file.count, o, &handle, c.message)
		}
	})
	if err != nil {
		return nil, err
	}
	group, device := C.GoString(C.warpmsm_groth16_prover_group(handle)), C.GoString(C.warpmsm_groth16_prover_device(handle))
	free := func(handle *C.warpmsm_groth16_prover) { C.warpmsm_groth16_prover_free(handle) }
	return &Groth16Prover{own(handle, free, "the prover is closed"), group, device}, nil
}

// Prove takes the contents of a .wtns.
func (p *Groth16Prover) Prove(ctx context.Context, wtns []byte) (Groth16Proof, error) {
	var handle *C.warpmsm_groth16_proof
	err := p.whileOpen(ctx, func(c *call) func() C.warpmsm_status {
		file := c.input(Elements(wtns))
		return func() C.warpmsm_status {
			return C.go_prove(c.flag(), p.handle, file.data, file.count, &handle, c.message)
		}
	})
	if err != nil {
		return Groth16Proof{}, err
	}
	defer C.warpmsm_groth16_proof_free(handle)

	proof := Groth16Proof{
		JSON:       C.GoString(C.warpmsm_groth16_proof_to_json(handle)),
		PublicJSON: C.GoString(C.warpmsm_groth16_proof_public_to_json(handle)),
	}
	public := C.warpmsm_groth16_proof_public(handle)
	for value := range slices.Chunk(unsafe.Slice((*byte)(public.data), public.count*public.stride), int(public.stride)) {
		bigEndian := slices.Clone(value)
		slices.Reverse(bigEndian)
		proof.Public = append(proof.Public, new(big.Int).SetBytes(bigEndian))
	}
	size := 48
	if strings.HasPrefix(p.Group, "bn254") {
		size = 32
	}
	proof.A, proof.B, proof.C = make([]byte, size), make([]byte, 2*size), make([]byte, size)
	return proof, run(context.Background(), func(c *call) func() C.warpmsm_status {
		to := func(room []byte) *C.warpmsm_output {
			return c.output(Slice{unsafe.Pointer(&room[0]), 1, uintptr(len(room)), "gnark_compressed"})
		}
		outputs := []*C.warpmsm_output{to(proof.A), to(proof.B), to(proof.C)}
		return func() C.warpmsm_status {
			return C.warpmsm_groth16_proof_points(handle, outputs[0], outputs[1], outputs[2], c.message)
		}
	})
}
