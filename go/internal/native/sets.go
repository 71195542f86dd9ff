//go:build cgo && linux

package native

// #include "calls.h"
import "C"

import (
	"context"
	"runtime"
)

// WithSet lends a section of the file to use, still encoded. Scalars have no group.
func WithSet(ctx context.Context, file File, section string, use func(group string, elements Slice) error) error {
	// The set points into the contents after the call that makes it has returned.
	var pinner runtime.Pinner
	defer pinner.Unpin()
	if len(file.Contents) > 0 {
		pinner.Pin(&file.Contents[0])
	}
	var set *C.warpmsm_set
	err := run(ctx, func(c *call) func() C.warpmsm_status {
		path, contents, name := c.text(file.Path), c.input(Elements(file.Contents)), c.text(section)
		return func() C.warpmsm_status {
			if path != nil {
				return readSet(file.Kind, path, name, &set, c.message)
			}
			return parseSet(file.Kind, contents, name, &set, c.message)
		}
	})
	if err != nil {
		return err
	}
	defer C.warpmsm_set_free(set)
	input := C.warpmsm_set_input(set)
	return use(C.GoString(C.warpmsm_set_group(set)), Slice{input.data, int(input.count), uintptr(input.stride), C.GoString(input.format)})
}

func readSet(kind FileKind, path, section *C.char, set **C.warpmsm_set, message *C.warpmsm_error) C.warpmsm_status {
	switch kind {
	case Zkey:
		return C.warpmsm_read_zkey(path, section, set, message)
	case Ptau:
		return C.warpmsm_read_ptau(path, section, set, message)
	case KZGSetup:
		return C.warpmsm_read_kzg_setup(path, section, set, message)
	case Halo2Params:
		return C.warpmsm_read_halo2_params(path, section, set, message)
	default:
		return C.warpmsm_read_wtns(path, set, message)
	}
}

func parseSet(kind FileKind, file C.warpmsm_input, section *C.char, set **C.warpmsm_set, message *C.warpmsm_error) C.warpmsm_status {
	data, size := file.data, file.count
	switch kind {
	case Zkey:
		return C.warpmsm_parse_zkey(data, size, section, set, message)
	case Ptau:
		return C.warpmsm_parse_ptau(data, size, section, set, message)
	case KZGSetup:
		return C.warpmsm_parse_kzg_setup(data, size, section, set, message)
	case Halo2Params:
		return C.warpmsm_parse_halo2_params(data, size, section, set, message)
	default:
		return C.warpmsm_parse_wtns(data, size, set, message)
	}
}

// DecodeScalars writes the scalars to values. It refuses one of r or more, and a witness of another field.
func DecodeScalars(ctx context.Context, group string, scalars, values Slice) error {
	return run(ctx, func(c *call) func() C.warpmsm_status {
		name, s, o, out := c.text(group), c.inputs(scalars), c.options(Options{Device: "cpu"}), c.output(values)
		return func() C.warpmsm_status {
			var copied *C.warpmsm_scalars
			if status := C.warpmsm_scalars_new_canonical(name, s, &o, &copied, c.message); status != C.WARPMSM_OK {
				return status
			}
			defer C.warpmsm_scalars_free(copied)
			return C.warpmsm_scalars_to_bytes(copied, out, c.message)
		}
	})
}
