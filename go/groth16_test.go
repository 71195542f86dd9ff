package warpmsm_test

import (
	"context"
	"encoding/binary"
	"errors"
	"math/big"
	"math/rand"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"

	"warpmsm"
)

// encoded gives each part in little-endian words, which is how both snarkjs and gnark-crypto hold them.
func encoded(parts ...any) (file []byte) {
	for _, part := range parts {
		var err error
		if file, err = binary.Append(file, binary.LittleEndian, part); err != nil {
			panic(err)
		}
	}
	return file
}

func withLength(prime *big.Int) []byte {
	digits := prime.Bytes()
	slices.Reverse(digits)
	return encoded(uint32(len(digits)), digits)
}

func container(kind string, sections ...[]byte) []byte {
	file := encoded([]byte(kind), uint32(1), uint32(len(sections)))
	for i, section := range sections {
		file = append(file, encoded(uint32(i+1), uint64(len(section)), section)...)
	}
	return file
}

type member[P any] interface {
	affine[P]
	Add(*P, *P) *P
	Sub(*P, *P) *P
	Neg(*P) *P
	IsInSubGroup() bool
	SetBytes([]byte) (int, error)
}

// verdictsAgree makes keys of two wires and no constraint, whose proof is any A, B and C that it likes.
// The outsiders are the identity, or lie outside their subgroups.
func verdictsAgree[G1, G2 any, P1 member[G1], P2 member[G2]](t *testing.T, curve ecc.ID, pairingIsOne func([]G1, []G2) (bool, error), outsider1 G1, outsider2 G2) {
	r, rng, verdicts := curve.ScalarField(), rand.New(rand.NewSource(1)), map[bool]int{}
	one := [32]byte{1}
	witness := container("wtns", encoded(withLength(r), uint32(2)), encoded(one, one))
	for trial := range 24 {
		var logs [8]*big.Int // Of alpha, P, C and A, and of beta, gamma, delta and B.
		for i := range logs {
			logs[i] = new(big.Int).Rand(rng, r)
		}
		total := new(big.Int)
		for i := range 3 {
			total.Add(total, new(big.Int).Mul(logs[i], logs[4+i]))
		}
		logs[3].Mod(total.Mul(total, new(big.Int).ModInverse(logs[7], r)), r)
		change := trial % 12
		if change < len(logs) {
			logs[change].Add(logs[change], big.NewInt(1))
		}
		p, q := make([]G1, 4), make([]G2, 4)
		for i := range p {
			P1(&p[i]).ScalarMultiplicationBase(logs[i])
			P2(&q[i]).ScalarMultiplicationBase(logs[4+i])
		}
		switch trial {
		case 8:
			P1(&p[2]).Add(&p[2], &outsider1)
		case 9:
			P1(&p[3]).Add(&p[3], &outsider1)
		case 10:
			P2(&q[3]).Add(&q[3], &outsider2)
		}
		isValid := func(a G1, b G2, c G1) bool {
			isOne, err := pairingIsOne([]G1{p[0], p[1], c, *P1(new(G1)).Neg(&a)}, []G2{q[0], q[1], q[2], b})
			return err == nil && isOne && P1(&a).IsInSubGroup() && P2(&b).IsInSubGroup() && P1(&c).IsInSubGroup()
		}

		var none1 G1
		var none2 G2
		header := encoded(withLength(curve.BaseField()), withLength(r), []uint32{2, 0, 1}, p[0], p[0], q[0], q[1], p[0], q[2])
		zkey := container("zkey", encoded(uint32(1)), header, encoded(p[1]), encoded(uint32(0)),
			encoded(P1(new(G1)).Sub(&p[3], &p[0]), none1), encoded(none1, none1),
			encoded(P2(new(G2)).Sub(&q[3], &q[0]), none2), encoded(p[2]), encoded(none1))
		unchecked := options
		unchecked.Validate = "on_curve"
		prover, err := warpmsm.ParseGroth16Prover(context.Background(), zkey, unchecked)
		if err != nil {
			t.Fatal(err)
		}
		proof, err := prover.Prove(context.Background(), witness)
		prover.Close()
		expected := isValid(p[3], q[3], p[2])
		verdicts[expected]++
		if !expected {
			if !errors.Is(err, warpmsm.ErrBadInput) || !strings.Contains(err.Error(), "verifying equation") {
				t.Errorf("%v, trial %d: gnark-crypto refuses it, and the prover says %v", curve, trial, err)
			}
			continue
		}
		var a, c G1
		var b G2
		_, ofA := P1(&a).SetBytes(proof.A)
		_, ofB := P2(&b).SetBytes(proof.B)
		_, ofC := P1(&c).SetBytes(proof.C)
		if err = errors.Join(err, ofA, ofB, ofC); err != nil || !isValid(a, b, c) {
			t.Errorf("%v, trial %d: no proof that gnark-crypto accepts: %v", curve, trial, err)
		}
	}
	if verdicts[true] < 5 || verdicts[false] < 17 {
		t.Errorf("%v: the trials gave %v", curve, verdicts)
	}
}

func TestThePairingAgreesWithGnarkCrypto(t *testing.T) {
	_, _, _, bnSeed := bn254.Generators()
	bnOutsider := bn254.GeneratePointNotInG2(bnSeed.X)
	verdictsAgree(t, ecc.BN254, bn254.PairingCheck, bn254.G1Affine{}, *new(bn254.G2Affine).FromJacobian(&bnOutsider))

	_, _, seed1, seed2 := bls12381.Generators()
	in1, in2 := bls12381.GeneratePointNotInG1(seed1.X), bls12381.GeneratePointNotInG2(seed2.X)
	verdictsAgree(t, ecc.BLS12_381, bls12381.PairingCheck, *new(bls12381.G1Affine).FromJacobian(&in1), *new(bls12381.G2Affine).FromJacobian(&in2))
}

func TestAProverReadsSnarkjssFiles(t *testing.T) {
	const circuit = "../tests/data/groth16/one_constraint_bls12_381"
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	prover, err := warpmsm.NewGroth16Prover(ctx, circuit+".zkey", options)
	witness, ofWitness := os.ReadFile(circuit + ".wtns")
	if err = errors.Join(err, ofWitness); err != nil {
		t.Fatal(err)
	}
	proof, err := prover.Prove(ctx, witness)
	if err != nil || len(proof.Public) != 1 || proof.Public[0].Int64() != 33 || proof.PublicJSON != "[\"33\"]\n" || !strings.Contains(proof.JSON, `"bls12381"`) {
		t.Error(proof, err)
	}
	if prover.Group() != "bls12_381_g1" || !strings.HasPrefix(prover.Device(), options.Device) {
		t.Error(prover.Group(), prover.Device())
	}

	_, ofNoWitness := prover.Prove(ctx, nil)
	_, ofNoKey := warpmsm.ParseGroth16Prover(ctx, nil, options)
	_, ofNoFile := warpmsm.NewGroth16Prover(ctx, circuit, options)
	prover.Close()
	_, afterClose := prover.Prove(ctx, witness)
	for err, kind := range map[error]error{ofNoWitness: warpmsm.ErrBadInput, ofNoKey: warpmsm.ErrBadInput, ofNoFile: warpmsm.ErrFile, afterClose: warpmsm.ErrBadInput} {
		if !errors.Is(err, kind) {
			t.Error(err)
		}
	}
}
