// Package warpmsm computes multi-scalar multiplications (MSMs), the sums of scalars[i] * points[i],
// on NVIDIA GPUs or on the CPU. It reads gnark-crypto's slices where they lie, in G1 and G2 of BN254,
// BLS12-381, BLS12-377 and BW6-761, and on Grumpkin and secp256k1.
//
// Every call is safe for concurrent use. One with a context returns its error soon after that is done.
// Nothing is constant-time. To speed up gnark itself, see package warpmsm/prover.
//
// The library needs cgo and Linux. Elsewhere this package builds, and its calls return [ErrLibrary].
package warpmsm

import (
	"context"
	"reflect"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"

	"warpmsm/internal/curves"
	"warpmsm/internal/native"
)

// Test for these with errors.Is. The error's own text names the cause.
var (
	// ErrBadInput is for lengths that differ, a point outside the subgroup, an unknown name and the like.
	ErrBadInput = native.ErrBadInput
	// ErrOutOfMemory says that the host, a GPU or the memory limit has too little room.
	ErrOutOfMemory = native.ErrOutOfMemory
	// ErrFile says that a file cannot be read or written.
	ErrFile = native.ErrFile
	// ErrDevice says that a GPU that was asked for cannot be used, failed, or computed wrongly.
	ErrDevice = native.ErrDevice
	// ErrLibrary says that the library is of another version than this module, or that the program was
	// built without it. Then no call computes anything.
	ErrLibrary = native.ErrLibrary
)

// Options say how and where to compute. The zero value is every default.
type Options struct {
	// Device is "auto", "cuda", "cuda:N", several GPUs as "cuda:0,cuda:1", or "cpu".
	Device string
	// Validate is "subgroup", the default, which refuses any point that is not in the prime-order
	// subgroup. With "on_curve" or "none" you vouch for what is not tested.
	Validate string
	// Precompute is the table that Bases keep: "auto", "bucket_set", or a count such as "4".
	Precompute string
	// Method is how a GPU adds: "auto", "integer", "tensor" or "affine".
	Method string
	// Threads is the most that the CPU may use. By default there is one for each core.
	Threads int32
	// Window is the bits of a scalar that one window takes. By default it is chosen for the job.
	Window int32
	// MemoryLimit is the most bytes to take on each GPU.
	MemoryLimit uint64
	// RowLength is the terms in a typical MSM, for which the table is chosen. By default it is all the bases.
	RowLength uint64
}

// Affine holds where P is an affine point of gnark-crypto and S is its scalar, such as
// bn254.G1Affine and fr.Element. So scalars of another field do not compile.
type Affine[P, S any] interface {
	*P
	MultiExp(points []P, scalars []S, config ecc.MultiExpConfig) (*P, error)
}

// MSM returns the sum of scalars[i] * points[i]. By default a point outside the prime-order subgroup is
// an error. Bases pay for that test only once.
func MSM[P, S any, _ Affine[P, S]](ctx context.Context, points []P, scalars []S, options Options) (P, error) {
	sum := make([]P, 1)
	group, err := groupOf[P]()
	if err == nil {
		err = native.MSM(ctx, group, native.Elements(points), native.Elements(scalars), native.Options(options), native.Elements(sum))
	}
	return sum[0], err
}

// Version is that of the library, such as "0.4.0". It is empty in a program that was built without it.
func Version() string { return native.Version() }

// Devices lists the GPUs that can be used, as values for Options.Device.
func Devices() []string { return native.Devices() }

// Warnings lists what warpmsm has had to do without, such as a GPU that "auto" passed over, and why.
func Warnings() []string { return native.Warnings() }

func groupOf[P any]() (string, error) {
	point := reflect.TypeFor[P]()
	if group, known := curves.GroupOf(point); known {
		return group, nil
	}
	return "", native.Refuse("%v is not an affine point of any of its groups", point)
}

// groupOver gives one of the library's groups whose scalars are of that type.
func groupOver[S any]() (string, error) {
	if err := native.Check(); err != nil {
		return "", err
	}
	scalar := reflect.TypeFor[S]()
	for _, group := range curves.GroupsOver(scalar) {
		if slices.Contains(native.Groups(), group) {
			return group, nil
		}
	}
	return "", native.Refuse("%v is not the scalar of any of its groups", scalar)
}
