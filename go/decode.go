package warpmsm

import (
	"cmp"
	"context"

	"warpmsm/internal/native"
)

// Decode returns the points that lie end to end in data, in any of the library's point formats. Name
// their type, as in Decode[bn254.G1Affine](ctx, data, "gnark_compressed", options). Leave out the count
// that gnark-crypto's Encoder writes before a list.
//
// The points are tested as Validate says, and an error names the first bad one. Precompute, RowLength, Method and
// Window do not count.
func Decode[P any](ctx context.Context, data []byte, format string, options Options) ([]P, error) {
	group, err := groupOf[P]()
	if err != nil {
		return nil, err
	}
	format = cmp.Or(format, "raw")
	size, err := native.PointBytes(group, format)
	if err != nil {
		return nil, err
	}
	if len(data)%size != 0 {
		return nil, native.Refuse("%d bytes are not whole points of %s, which have %d each as %s", len(data), group, size, format)
	}
	points := native.Slice{Data: native.Elements(data).Data, Count: len(data) / size, Stride: uintptr(size), Format: format}
	return decode[P](ctx, points, options)
}

// decode multiplies by one, which is how the library converts and tests a list of points.
func decode[P any](ctx context.Context, points native.Slice, options Options) ([]P, error) {
	one := native.Elements([]uint8{1})
	one.Format = "uint8"
	options.Precompute, options.RowLength, options.Method, options.Window = "", 0, "", 0
	return multiply[P](ctx, points, one, options)
}
