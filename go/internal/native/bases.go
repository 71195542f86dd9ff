//go:build cgo && linux

package native

// #include "calls.h"
import "C"

import (
	"context"
	"unsafe"
)

// MSM writes the sum of scalars[i] * points[i] to the one point of sum.
func MSM(ctx context.Context, group string, points, scalars Slice, options Options, sum Slice) error {
	return run(ctx, func(c *call) func() C.warpmsm_status {
		name, p, s, o, out := c.text(group), c.inputs(points), c.inputs(scalars), c.options(options), c.output(sum)
		return func() C.warpmsm_status { return C.go_msm(c.flag(), name, p, s, o, out, c.message) }
	})
}

// Bases are points that stay on their device.
type Bases struct {
	*owned[*C.warpmsm_bases]
	Group  string
	Device string
	Count  int
}

// NewBases copies the points.
func NewBases(ctx context.Context, group string, points Slice, options Options) (*Bases, error) {
	return makeBases(ctx, "", group, points, options)
}

// LoadBases reads what Save wrote.
func LoadBases(ctx context.Context, path string, options Options) (*Bases, error) {
	if path == "" {
		return nil, Refuse("the path is empty")
	}
	return makeBases(ctx, path, "", Slice{}, options)
}

func makeBases(ctx context.Context, path, group string, points Slice, options Options) (*Bases, error) {
	var handle *C.warpmsm_bases
	err := run(ctx, func(c *call) func() C.warpmsm_status {
		file, name, p, o := c.text(path), c.text(group), c.inputs(points), c.options(options)
		return func() C.warpmsm_status { return C.go_make_bases(c.flag(), file, name, p, o, &handle, c.message) }
	})
	if err != nil {
		return nil, err
	}
	free := func(handle *C.warpmsm_bases) { C.warpmsm_bases_free(handle) }
	return &Bases{
		Group:  C.GoString(C.warpmsm_bases_group(handle)),
		Device: C.GoString(C.warpmsm_bases_device(handle)),
		Count:  int(C.warpmsm_bases_size(handle)),
		owned:  own(handle, free, "the bases are closed"),
	}, nil
}

// MSM writes one of sums for each row of the batch. Each of its lists is empty or that long.
func (b *Bases) MSM(ctx context.Context, batch Batch, sums Slice) error {
	for _, offset := range batch.Offsets {
		if offset < 0 {
			return Refuse("the offset %d is negative", offset)
		}
	}
	return b.whileOpen(ctx, func(c *call) func() C.warpmsm_status {
		rows, indices, out := c.inputs(batch.Scalars...), c.inputs(batch.Indices...), c.output(sums)
		offsets := (*C.size_t)(unsafe.Pointer(unsafe.SliceData(batch.Offsets)))
		return func() C.warpmsm_status {
			return C.go_msm_batch(c.flag(), b.handle, rows, offsets, indices, C.size_t(sums.Count), out, c.message)
		}
	})
}

// Save writes the bases and their table.
func (b *Bases) Save(ctx context.Context, path string) error {
	return b.whileOpen(ctx, func(c *call) func() C.warpmsm_status {
		file := c.text(path)
		return func() C.warpmsm_status { return C.go_save_bases(c.flag(), b.handle, file, c.message) }
	})
}
