package warpmsm

import (
	"context"

	"warpmsm/internal/native"
)

// Mul returns the products scalars[i] * points[i]. A side of length one is repeated against the other, so
// one point gives what a setup needs. It refuses the options Precompute, RowLength, Method and Window.
func Mul[P, S any, _ Affine[P, S]](ctx context.Context, points []P, scalars []S, options Options) ([]P, error) {
	return multiply[P](ctx, native.Elements(points), native.Elements(scalars), options)
}

// MulPlus is Mul with plus[i] added to each product. Any of the three lists is repeated if its length is one.
func MulPlus[P, S any, _ Affine[P, S]](ctx context.Context, points []P, scalars []S, plus []P, options Options) ([]P, error) {
	return multiply[P](ctx, native.Elements(points), native.Elements(scalars), options, native.Elements(plus))
}

func multiply[P any](ctx context.Context, points, scalars native.Slice, options Options, plus ...native.Slice) ([]P, error) {
	group, err := groupOf[P]()
	if err != nil {
		return nil, err
	}
	count := 1 // The library refuses lengths that do not agree.
	for _, list := range append(plus, scalars, points) {
		if list.Count != 1 {
			count = list.Count
		}
	}
	products := make([]P, count)
	if err := native.Mul(ctx, group, points, scalars, plus, native.Options(options), native.Elements(products)); err != nil {
		return nil, err
	}
	return products, nil
}
