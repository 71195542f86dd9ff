//go:build cgo && linux

package prover

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	bls12381fp "github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	bls12381fr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"

	"warpmsm"
	"warpmsm/internal/native"
)

var onCPU = warpmsm.Options{Device: "cpu"}

type key struct {
	Parts  []struct{ Basis []bn254.G1Affine }
	Itself *key
	Any    any
	hidden []bn254.G1Affine
}

func multiples(count int) []bn254.G1Affine {
	points := make([]bn254.G1Affine, count)
	points[0].ScalarMultiplicationBase(big.NewInt(1))
	for i := 1; i < count; i++ {
		points[i].Add(&points[i-1], &points[0])
	}
	return points
}

func makeResident(t *testing.T, key any) *Resident {
	Hooked()
	t.Cleanup(func() { isHooked.Store(false) })
	made, err := MakeResident(t.Context(), key, onCPU)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(made.Release)
	return made
}

// offsetOf gives -1 for points that are not resident.
func offsetOf(points []bn254.G1Affine) int {
	list, offset := find("bn254_g1", native.Elements(points))
	if list == nil {
		return -1
	}
	list.users.Done()
	return offset
}

func expectRight(t *testing.T, points []bn254.G1Affine) {
	t.Helper()
	if err := SetOptions(onCPU); err != nil {
		t.Fatal(err)
	}
	scalars := slices.Repeat([]fr.Element{fr.NewElement(5)}, len(points))
	expected, _ := new(bn254.G1Affine).MultiExp(points, scalars, ecc.MultiExpConfig{})
	if sum, accepted, err := MultiExp(points, scalars); !accepted || err != nil || *sum != *expected {
		t.Error(accepted, err)
	}
}

func TestPartsOfAKeyAreRecognisedUntilItIsReleased(t *testing.T) {
	all := multiples(300)
	k := &key{Parts: []struct{ Basis []bn254.G1Affine }{{all[100:200]}}, Any: multiples(40), hidden: multiples(40)}
	k.Itself = k
	made := makeResident(t, k)
	parts := [][]bn254.G1Affine{all[100:200], all[150:190], all[150:201], all[99:140], k.Any.([]bn254.G1Affine), k.hidden}
	for i, expected := range []int{0, 50, -1, -1, 0, -1} {
		if offset := offsetOf(parts[i]); offset != expected {
			t.Errorf("part %d is at %d", i, offset)
		}
		expectRight(t, parts[i])
	}
	made.Release()
	if offsetOf(parts[0]) != -1 {
		t.Error("it is still resident")
	}
}

func TestAnInnerResidencyNeitherHidesNorEndsTheOuterOne(t *testing.T) {
	points := multiples(100)
	outer := makeResident(t, points)
	for _, part := range [][]bn254.G1Affine{points, points[:40], points[10:50]} {
		inner := makeResident(t, part)
		during := offsetOf(points[60:])
		inner.Release()
		inner.Release()
		if after := offsetOf(points[10:50]); during != 60 || after != 10 {
			t.Error(len(part), during, after)
		}
	}
	makeResident(t, points)
	outer.Release()
	if offsetOf(points) != 0 {
		t.Error("the older residency ended the newer one")
	}
}

func TestAChangeToAResidentKeyIsNoticed(t *testing.T) {
	points := multiples(2*blockPoints + 1)
	makeResident(t, points)
	for _, changed := range []int{0, blockPoints, 2 * blockPoints} {
		points[changed].Neg(&points[changed])
		expectRight(t, points)
		expectRight(t, points[blockPoints-1:])
		points[changed].Neg(&points[changed])
	}
}

func TestWhatIsLeftToGnarkCrypto(t *testing.T) {
	for _, counts := range [][2]int{{minTerms - 1, minTerms - 1}, {40, 41}} {
		if _, accepted, err := MultiExp(multiples(counts[0]), make([]fr.Element, counts[1])); accepted || err != nil {
			t.Error(counts, err)
		}
	}
}

// expectHandedBack puts the bad point among good ones, which are resident until then.
func expectHandedBack[P, S any](t *testing.T, good, bad P, fault string) {
	t.Helper()
	if err := SetOptions(onCPU); err != nil {
		t.Fatal(err)
	}
	points, scalars := slices.Repeat([]P{good}, 40), make([]S, 40)
	makeResident(t, points)
	if _, accepted, err := MultiExp(points, scalars); !accepted || err != nil {
		t.Errorf("good points of %T: %t, %v", good, accepted, err)
	}
	points[7] = bad
	for _, list := range [][]P{points, slices.Clone(points)} {
		if _, accepted, err := MultiExp(list, scalars); accepted || err != nil {
			t.Errorf("a %T that %s: %t, %v", bad, fault, accepted, err)
		}
	}

	sound := multiples(40)
	_, err := MakeResident(t.Context(), key{Any: []any{sound, points}}, onCPU)
	if !errors.Is(err, warpmsm.ErrBadInput) || !strings.HasPrefix(err.Error(), "key.Any[1]: ") || !strings.Contains(err.Error(), "index 7 "+fault) {
		t.Errorf("a key with a %T that %s: %v", bad, fault, err)
	}
	if offsetOf(sound) != -1 {
		t.Error("a part of the refused key is resident")
	}
}

// scripts/check-provers compares the hooked gnark-crypto's sums of such points with the stock one's.
func TestBadPointsAreLeftToGnarkCryptoAndAreNoKey(t *testing.T) {
	const outside, off = "is not in the prime-order subgroup", "is not on the curve"
	_, _, g1, g2 := bn254.Generators()
	expectHandedBack[bn254.G1Affine, fr.Element](t, g1, bn254.G1Affine{Y: g1.Y}, off)
	expectHandedBack[bn254.G2Affine, fr.Element](t, g2, bn254.G2Affine{Y: g2.Y}, off)
	expectHandedBack[bn254.G2Affine, fr.Element](t, g2, bn254.MapToCurve2(&g2.X), outside)

	_, _, generator, _ := bls12381.Generators()
	ofOrderThree := bls12381.G1Affine{Y: bls12381fp.NewElement(2)}
	expectHandedBack[bls12381.G1Affine, bls12381fr.Element](t, generator, ofOrderThree, outside)
}

func TestPointsThatAreVouchedForAreNotTested(t *testing.T) {
	_, _, _, g2 := bn254.Generators()
	points := slices.Repeat([]bn254.G2Affine{bn254.MapToCurve2(&g2.X)}, 40)
	if err := SetOptions(warpmsm.Options{Device: "cpu", Validate: "on_curve"}); err != nil {
		t.Fatal(err)
	}
	defer SetOptions(onCPU)
	if _, accepted, err := MultiExp(points, make([]fr.Element, 40)); !accepted || err != nil {
		t.Error(accepted, err)
	}
}

func TestAGroupThatWasNotBuiltIsLeftToGnarkCrypto(t *testing.T) {
	built := native.Groups
	defer func() { native.Groups = built }()
	native.Groups = func() []string { return []string{"bn254_g2"} }
	if _, accepted, err := MultiExp(multiples(40), make([]fr.Element, 40)); accepted || err != nil {
		t.Error(accepted, err)
	}
}

func TestBadOptionsAreRefusedAtOnce(t *testing.T) {
	if err := SetOptions(warpmsm.Options{Device: "gpu"}); !errors.Is(err, warpmsm.ErrBadInput) {
		t.Error(err)
	}
}

type withPointer struct {
	Name    *string
	Points  [40]bn254.G1Affine
	Scalars [40]fr.Element
}

var global withPointer

func TestSlicesMayLieBesidePointers(t *testing.T) {
	for _, holder := range []*withPointer{new(withPointer), &global} {
		holder.Name = new(string)
		copy(holder.Points[:], multiples(40))
		if sum, _, err := MultiExp(holder.Points[:], holder.Scalars[:]); err != nil || !sum.IsInfinity() {
			t.Error(sum, err)
		}
		makeResident(t, holder.Points[:])
		expectRight(t, holder.Points[:])
	}
}

func TestMakeResidentDoesNotSilentlyDoNothing(t *testing.T) {
	if _, err := MakeResident(t.Context(), multiples(40), onCPU); !errors.Is(err, ErrNotHooked) {
		t.Error(err)
	}
	makeResident(t, multiples(1))
	for _, key := range []any{nil, "a path", (*key)(nil)} {
		if _, err := MakeResident(t.Context(), key, onCPU); !errors.Is(err, warpmsm.ErrBadInput) {
			t.Error(key, err)
		}
	}
}
