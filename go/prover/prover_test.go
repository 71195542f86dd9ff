package prover

import (
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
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
