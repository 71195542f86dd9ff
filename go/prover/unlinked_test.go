//go:build !(cgo && linux)

package prover

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"

	"warpmsm"
)

func TestWithoutTheLibraryGnarkCryptoDoesTheWork(t *testing.T) {
	_, _, g, _ := bn254.Generators()
	points, scalars := slices.Repeat([]bn254.G1Affine{g}, minValues), make([]fr.Element, minValues)
	Hooked()
	resident, err := MakeResident(t.Context(), points, warpmsm.Options{})
	if err = errors.Join(err, SetOptions(warpmsm.Options{Threads: 1})); err != nil {
		t.Fatal(err)
	}
	defer resident.Release()
	if _, accepted, err := MultiExp(points, scalars); accepted || err != nil {
		t.Error(accepted, err)
	}
	if FFT(scalars, minValues, nil, nil, false, false, false) {
		t.Error("the FFT was accepted")
	}
}

func TestWithoutTheLibraryDirectCallsSaySo(t *testing.T) {
	ctx, options := t.Context(), warpmsm.Options{}
	only := func(_ any, err error) error { return err }
	for i, err := range []error{
		only(warpmsm.MSM(ctx, []bn254.G1Affine{}, []fr.Element{}, options)),
		only(warpmsm.NewBases[fr.Element](ctx, []bn254.G1Affine{}, options)),
		only(warpmsm.NewDomain[fr.Element](4, nil, options)),
		only(warpmsm.Mul(ctx, []bn254.G1Affine{}, []fr.Element{}, options)),
		only(warpmsm.Decode[bn254.G1Affine](ctx, nil, "raw", options)),
		only(warpmsm.ReadZkey[bn254.G1Affine](ctx, "key", warpmsm.Section{}, options)),
		only(warpmsm.ReadWtns[fr.Element](ctx, "witness")),
		only(warpmsm.NewGroth16Prover(ctx, "key", options)),
	} {
		if !errors.Is(err, warpmsm.ErrLibrary) {
			t.Error(i, err)
		}
	}
	if warnings := warpmsm.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "without cgo") {
		t.Error(warnings)
	}
}
