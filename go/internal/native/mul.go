//go:build cgo && linux

package native

// #include "calls.h"
import "C"

import "context"

// Mul writes scalars[i] * points[i] to products. Plus is one list of points to add to them, or none.
func Mul(ctx context.Context, group string, points, scalars Slice, plus []Slice, options Options, products Slice) error {
	return run(ctx, func(c *call) func() C.warpmsm_status {
		name, p, s, addends := c.text(group), c.inputs(points), c.inputs(scalars), c.inputs(plus...)
		o, out := c.options(options), c.output(products)
		return func() C.warpmsm_status { return C.go_mul(c.flag(), name, p, s, addends, o, out, c.message) }
	})
}

// PointBytes gives the size of one point in that format.
func PointBytes(group, format string) (int, error) {
	var size C.size_t
	err := run(context.Background(), func(c *call) func() C.warpmsm_status {
		name, layout := c.text(group), c.text(format)
		return func() C.warpmsm_status { return C.warpmsm_point_bytes(name, layout, &size, c.message) }
	})
	return int(size), err
}
