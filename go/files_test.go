package warpmsm_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	bls12381fr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"

	"warpmsm"
)

// snarkjs wrote these, for the circuit product = x * y with x = 3 and y = 11.
const (
	onBN254    = "../tests/data/groth16/one_constraint_bn254"
	onBLS12381 = "../tests/data/groth16/one_constraint_bls12_381"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// consecutive has the logs from first on.
func consecutive[P any, A affine[P]](first, count int) []P {
	points := make([]P, count)
	for i := range points {
		A(&points[i]).ScalarMultiplicationBase(big.NewInt(int64(first + i)))
	}
	return points
}

type reader[P, F any] func(context.Context, F, warpmsm.Section, warpmsm.Options) ([]P, error)

// reads expects the same points from the file's path and from its contents.
func reads[P comparable](t *testing.T, fromPath reader[P, string], fromContents reader[P, []byte], file []byte, section warpmsm.Section, expected []P) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	ofWriting := os.WriteFile(path, file, 0o666)
	first, ofFirst := fromPath(t.Context(), path, section, options)
	second, ofSecond := fromContents(t.Context(), file, section, options)
	if err := errors.Join(ofWriting, ofFirst, ofSecond); err != nil || !slices.Equal(first, expected) || !slices.Equal(second, expected) {
		t.Errorf("%+v: %d and %d points, %v", section, len(first), len(second), err)
	}
}

// partsAgree sums with gnark-crypto. The witness's sums over b1 and b2 must
// have one log, as must beta_g1 and beta_g2.
func partsAgree[G1, G2, S any, P1 interface {
	member[G1]
	warpmsm.Affine[G1, S]
}, P2 warpmsm.Affine[G2, S]](t *testing.T, circuit string, pairingIsOne func([]G1, []G2) (bool, error)) {
	ctx, contents := t.Context(), must(os.ReadFile(circuit+".zkey"))
	witness := must(warpmsm.ReadWtns[S](ctx, circuit+".wtns"))
	b1 := must(warpmsm.ReadZkey[G1](ctx, circuit+".zkey", warpmsm.Section{Name: "b1"}, options))
	b2 := must(warpmsm.ReadZkey[G2](ctx, contents, warpmsm.Section{Name: "b2"}, options))
	beta1 := must(warpmsm.ReadZkey[G1](ctx, contents, warpmsm.Section{Name: "beta_g1"}, options))
	beta2 := must(warpmsm.ReadZkey[G2](ctx, circuit+".zkey", warpmsm.Section{Name: "beta_g2"}, options))
	clear(contents)
	sum1 := must(P1(new(G1)).MultiExp(b1, witness, ecc.MultiExpConfig{}))
	sum2 := must(P2(new(G2)).MultiExp(b2, witness, ecc.MultiExpConfig{}))
	agree := must(pairingIsOne([]G1{*sum1, *P1(new(G1)).Neg(&beta1[0])}, []G2{beta2[0], *sum2}))
	if isTrivial := must(pairingIsOne([]G1{*sum1}, beta2)); !agree || isTrivial {
		t.Error(circuit, agree, isTrivial)
	}
}

func TestSnarkjssKeysSatisfyGnarkCryptosPairing(t *testing.T) {
	partsAgree[bn254.G1Affine, bn254.G2Affine, fr.Element](t, onBN254, bn254.PairingCheck)
	partsAgree[bls12381.G1Affine, bls12381.G2Affine, bls12381fr.Element](t, onBLS12381, bls12381.PairingCheck)
}

func TestAWitnessIsReadOnlyInItsOwnField(t *testing.T) {
	ctx, file := t.Context(), must(os.ReadFile(onBN254+".wtns"))
	if witness, err := warpmsm.ReadWtns[fr.Element](ctx, file); err != nil || !slices.Equal(witness, values(1, 33, 3, 11)) {
		t.Error(witness, err)
	}
	refused[bls12381fr.Element](t, "scalar field of bn254_g1, not in that of bls12_381_g1")(warpmsm.ReadWtns[bls12381fr.Element](ctx, file))
	refused[fp.Element](t, "fp.Element is not the scalar")(warpmsm.ReadWtns[fp.Element](ctx, file))
	file[len(file)-1] = 0xff
	refused[fr.Element](t, "index 3")(warpmsm.ReadWtns[fr.Element](ctx, file))
}

func ptau(g1 []bn254.G1Affine, g2 []bn254.G2Affine) []byte {
	return container("ptau", encoded(withLength(fp.Modulus()), uint32(2), uint32(2)), encoded(g1), encoded(g2))
}

func TestPowersOfTauAreReadWholeOrInPart(t *testing.T) {
	g1, g2 := consecutive[bn254.G1Affine](1, 7), consecutive[bn254.G2Affine](1, 4)
	file := ptau(g1, g2)
	reads(t, warpmsm.ReadPtau[bn254.G2Affine], warpmsm.ReadPtau[bn254.G2Affine], file, warpmsm.Section{Name: "tau_g2"}, g2)
	for section, expected := range map[warpmsm.Section][]bn254.G1Affine{{}: g1, {Count: 2}: g1[:2], {Offset: 5}: g1[5:], {Offset: 3, Count: 4}: g1[3:], {Offset: 7}: nil} {
		reads(t, warpmsm.ReadPtau[bn254.G1Affine], warpmsm.ReadPtau[bn254.G1Affine], file, section, expected)
	}
	for _, section := range []warpmsm.Section{{Offset: -1}, {Count: -1}, {Offset: 8}, {Offset: 3, Count: 5}} {
		refused[bn254.G1Affine](t, "do not fit the section's 7 points")(warpmsm.ReadPtau[bn254.G1Affine](t.Context(), file, section, options))
	}

	g1[4].X.SetOne()
	refused[bn254.G1Affine](t, "index 4 is not on the curve")(warpmsm.ReadPtau[bn254.G1Affine](t.Context(), ptau(g1, g2), warpmsm.Section{}, options))
	expect(t, 1, 2, 3, 4)(warpmsm.ReadPtau[bn254.G1Affine](t.Context(), ptau(g1, g2), warpmsm.Section{Count: 4}, options))
}

func TestAKZGSetupIsRead(t *testing.T) {
	g1, g2 := consecutive[bls12381.G1Affine](2, 4), consecutive[bls12381.G2Affine](1, 1)
	file := fmt.Appendf(nil, "2\n1\n%x\n%x\n%x\n%x\n%x\n", g1[0].Bytes(), g1[1].Bytes(), g2[0].Bytes(), g1[2].Bytes(), g1[3].Bytes())
	reads(t, warpmsm.ReadKZGSetup[bls12381.G1Affine], warpmsm.ReadKZGSetup[bls12381.G1Affine], file, warpmsm.Section{}, g1[:2])
	reads(t, warpmsm.ReadKZGSetup[bls12381.G1Affine], warpmsm.ReadKZGSetup[bls12381.G1Affine], file, warpmsm.Section{Name: "g1_monomial"}, g1[2:])
	reads(t, warpmsm.ReadKZGSetup[bls12381.G2Affine], warpmsm.ReadKZGSetup[bls12381.G2Affine], file, warpmsm.Section{Name: "g2_monomial"}, g2)
}

func TestHalo2sParametersAreRead(t *testing.T) {
	// With tau = 5, the Lagrange basis over 1 and -1 is 3 and -2.
	_, _, generator, _ := bn254.Generators()
	g1 := bn254.BatchScalarMultiplicationG1(&generator, append(values(1, 5, 3), *new(fr.Element).SetInt64(-2)))
	g2 := consecutive[bn254.G2Affine](1, 5)
	file := encoded(uint32(1), g1, g2[0], g2[4])
	reads(t, warpmsm.ReadHalo2Params[bn254.G1Affine], warpmsm.ReadHalo2Params[bn254.G1Affine], file, warpmsm.Section{}, g1[:2])
	reads(t, warpmsm.ReadHalo2Params[bn254.G1Affine], warpmsm.ReadHalo2Params[bn254.G1Affine], file, warpmsm.Section{Name: "g_lagrange"}, g1[2:])
	reads(t, warpmsm.ReadHalo2Params[bn254.G2Affine], warpmsm.ReadHalo2Params[bn254.G2Affine], file, warpmsm.Section{Name: "s_g2"}, g2[4:])
}

func TestReadersNameWhatTheyRefuse(t *testing.T) {
	ctx, refused := t.Context(), refused[bn254.G1Affine]
	read := func(path, name string) ([]bn254.G1Affine, error) {
		return warpmsm.ReadZkey[bn254.G1Affine](ctx, path, warpmsm.Section{Name: name}, options)
	}
	refused(t, "of bn254_g2, but bn254.G1Affine is of bn254_g1")(read(onBN254+".zkey", "b2"))
	refused(t, "of bls12_381_g1, but bn254.G1Affine is of bn254_g1")(read(onBLS12381+".zkey", ""))
	refused(t, "'z'")(read(onBN254+".zkey", "z"))
	refused(t, "wtns")(read(onBN254+".wtns", ""))
	refused(t, "the path is empty")(read("", ""))
	refused(t, "NUL")(read(onBN254+".zkey\x00", ""))
	refused(t, "")(warpmsm.ReadZkey[bn254.G1Affine](ctx, []byte(nil), warpmsm.Section{}, options))
	if _, err := read(onBN254, ""); !errors.Is(err, warpmsm.ErrFile) {
		t.Error(err)
	}
}
