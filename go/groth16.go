package warpmsm

import (
	"context"
	"math/big"

	"warpmsm/internal/native"
)

// A Groth16Prover holds a .zkey of circom and snarkjs, on BN254 or BLS12-381. The key is checked once,
// and stays on its device for many proofs.
type Groth16Prover struct {
	kept *native.Groth16Prover
}

// A Groth16Proof has passed its key's own verifying equation.
type Groth16Proof struct {
	// A and C are in G1, and B is in G2. They are compressed, for gnark-crypto's SetBytes.
	A, B, C []byte
	// Public has the circuit's outputs, and then its public inputs.
	Public []*big.Int
	// JSON and PublicJSON are what snarkjs calls proof.json and public.json.
	JSON, PublicJSON string
}

// NewGroth16Prover reads a .zkey, which is not needed afterwards. The options are those of Bases, and
// MemoryLimit covers the whole key.
func NewGroth16Prover(ctx context.Context, path string, options Options) (*Groth16Prover, error) {
	if path == "" {
		return nil, native.Refuse("the path is empty")
	}
	return holding(native.NewGroth16Prover(ctx, path, nil, native.Options(options)))
}

// ParseGroth16Prover is the same, from the file's contents.
func ParseGroth16Prover(ctx context.Context, zkey []byte, options Options) (*Groth16Prover, error) {
	return holding(native.NewGroth16Prover(ctx, "", zkey, native.Options(options)))
}

// Prove takes the contents of a .wtns, and gives a proof with fresh blinding. A witness that breaks a
// constraint is an ErrBadInput.
func (p *Groth16Prover) Prove(ctx context.Context, wtns []byte) (Groth16Proof, error) {
	proof, err := p.kept.Prove(ctx, wtns)
	return Groth16Proof(proof), err
}

// Group is the curve's G1, such as "bn254_g1".
func (p *Groth16Prover) Group() string { return p.kept.Group }

// Device says where the key is, as for Bases.
func (p *Groth16Prover) Device() string { return p.kept.Device }

// Close frees the key once the proofs under way have ended. Otherwise the collector frees it.
func (p *Groth16Prover) Close() { p.kept.Close() }

func holding(kept *native.Groth16Prover, err error) (*Groth16Prover, error) {
	if err != nil {
		return nil, err
	}
	return &Groth16Prover{kept}, nil
}
