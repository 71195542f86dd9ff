//go:build cgo && linux

package native

// #include "calls.h"
import "C"

import "context"

// A Domain holds the twiddles for transforms of one size.
type Domain struct {
	*owned[*C.warpmsm_domain]
}

// NewDomain takes the root as one scalar, or none for gnark-crypto's.
func NewDomain(group string, size int, root Slice, options Options) (*Domain, error) {
	if size < 0 {
		return nil, Refuse("the size %d is negative", size)
	}
	var handle *C.warpmsm_domain
	err := run(context.Background(), func(c *call) func() C.warpmsm_status {
		name, r, o := c.text(group), c.constant(root), c.options(options)
		return func() C.warpmsm_status {
			return C.warpmsm_domain_new(name, C.size_t(size), nil, r, &o, &handle, c.message)
		}
	})
	if err != nil {
		return nil, err
	}
	free := func(handle *C.warpmsm_domain) { C.warpmsm_domain_free(handle) }
	return &Domain{own(handle, free, "the domain is closed")}, nil
}

// Apply overwrites the values.
func (d *Domain) Apply(transform Transform, values Slice) error {
	return d.whileOpen(context.Background(), func(c *call) func() C.warpmsm_status {
		input := c.input(values)
		rows := &C.warpmsm_values{struct_size: C.sizeof_warpmsm_values, data: input.data, count: input.count}
		options := &C.warpmsm_ntt_options{
			struct_size:  C.sizeof_warpmsm_ntt_options,
			coset:        c.constant(transform.Coset),
			input_order:  c.order(transform.IsInputReversed),
			output_order: c.order(transform.IsOutputReversed),
		}
		return func() C.warpmsm_status {
			if transform.IsInverse {
				return C.warpmsm_intt_in_place(d.handle, rows, options, c.message)
			}
			return C.warpmsm_ntt_in_place(d.handle, rows, options, c.message)
		}
	})
}

// constant gives NULL for no scalar.
func (c *call) constant(s Slice) *C.warpmsm_input {
	if s.Count == 0 {
		return nil
	}
	input := c.inputs(s)
	c.pinner.Pin(input)
	return input
}

func (c *call) order(isReversed bool) *C.char {
	if isReversed {
		return c.text("bit_reversed")
	}
	return nil
}
