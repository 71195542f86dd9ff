// Package prover puts gnark on warpmsm, with no change to gnark.
//
// Its Groth16, PLONK and KZG all go through gnark-crypto's MultiExp and FFT, which have no seam. So run
// this in your module, to make a copy of gnark-crypto in which they call this package:
//
//	go run -mod=readonly warpmsm/cmd/hook-gnark
//
// That is enough. To also keep a key on the GPU between proofs, call [MakeResident].
//
// MultiExp still gives what gnark-crypto's own gives, so verifiers are not affected. An MSM that warpmsm
// refuses as bad input, such as one with a point outside the subgroup, goes back to gnark-crypto.
//
// In a program that is built without cgo, or for another system than Linux, gnark-crypto does all the
// work. SetOptions and MakeResident then succeed, and have no effect.
package prover

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync/atomic"
	"unsafe"

	"warpmsm"
	"warpmsm/internal/curves"
	"warpmsm/internal/native"
)

// With fewer terms, the call itself costs about what warpmsm would save.
const minTerms = 32

var (
	oneShotOptions atomic.Value
	isHooked       atomic.Bool
)

// SetOptions sets the options for points that are not resident, for the whole process. They take the
// place of MultiExp's own configuration. Options that cannot work are refused here, and not in a proof.
// With a weaker Validate you vouch for the points of every such MSM, a verifier's too.
func SetOptions(options warpmsm.Options) error {
	if !native.IsLinked {
		return nil
	}
	options.Precompute, options.RowLength = "", 0
	trial, err := native.NewBases(context.Background(), native.Groups()[0], native.Slice{}, native.Options(options))
	if err != nil {
		return err
	}
	trial.Close()
	oneShotOptions.Store(native.Options(options))
	return nil
}

// Hooked is called by the copy of gnark-crypto, to say that it is in use. It panics on a library of
// another version, and so ends the program as it starts. An error in each MSM would not do, since callers
// of MultiExp may ignore it.
func Hooked() {
	if err := native.Check(); native.IsLinked && err != nil {
		panic(err)
	}
	isHooked.Store(true)
}

// MultiExp is called by the copy of gnark-crypto. It declines an MSM that is tiny, in a group that this
// build of warpmsm lacks, or refused as bad input. An error is warpmsm's own failure, such as a lack of memory.
func MultiExp[P, S any](points []P, scalars []S) (sum *P, accepted bool, err error) {
	group, known := curves.GroupOf(reflect.TypeFor[P]())
	if !known || !slices.Contains(native.Groups(), group) || len(points) < minTerms || len(points) != len(scalars) {
		return nil, false, nil
	}
	sum = new(P)
	err = msm(group, native.Elements(points), native.Elements(scalars), native.Elements(unsafe.Slice(sum, 1)))
	if errors.Is(err, native.ErrBadInput) {
		return nil, false, nil
	}
	return sum, true, err
}

// msm uses the resident copy of the points if there is a current one, and otherwise sends them.
func msm(group string, points, scalars, sum native.Slice) error {
	if list, offset := find(group, points); list != nil {
		if isCurrent, err := list.sum(offset, scalars, sum); isCurrent {
			return err
		}
	}
	options, _ := oneShotOptions.Load().(native.Options)
	return native.MSM(context.Background(), group, points, scalars, options, sum)
}
