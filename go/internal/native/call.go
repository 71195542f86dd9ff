//go:build cgo && linux

package native

// #cgo pkg-config: warpmsm
// #include "calls.h"
import "C"

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"unsafe"
)

var kinds = map[C.warpmsm_status]error{
	C.WARPMSM_BAD_INPUT:     ErrBadInput,
	C.WARPMSM_OUT_OF_MEMORY: ErrOutOfMemory,
	C.WARPMSM_FILE_ERROR:    ErrFile,
	C.WARPMSM_DEVICE_ERROR:  ErrDevice,
}

// A call holds what one call into C needs. It pins the Go memory that C's structs point to.
type call struct {
	pinner    runtime.Pinner
	cancelled *int32
	message   *C.warpmsm_error
	hasNul    bool
}

// run makes a call that stops soon after ctx is done. Calls of the library are made in the function
// that prepare returns, so that none is made with a bad name.
func run(ctx context.Context, prepare func(*call) func() C.warpmsm_status) error {
	if err := cmp.Or(Check(), ctx.Err()); err != nil {
		return err
	}
	c := &call{cancelled: new(int32), message: new(C.warpmsm_error)}
	defer c.pinner.Unpin()
	work := prepare(c)
	if c.hasNul {
		return Refuse("a name or a path holds a NUL")
	}
	defer context.AfterFunc(ctx, func() { atomic.StoreInt32(c.cancelled, 1) })()

	status := work()
	if status == C.WARPMSM_OK {
		return nil
	}
	if status == C.WARPMSM_CANCELLED {
		return ctx.Err()
	}
	cause := C.GoString(&c.message.message[0])
	if kind, known := kinds[status]; known {
		return fmt.Errorf("warpmsm: %w: %s", kind, cause)
	}
	return fmt.Errorf("warpmsm: %s", cause)
}

// text gives NULL for the empty string, which means the default.
func (c *call) text(value string) *C.char {
	if value == "" {
		return nil
	}
	c.hasNul = c.hasNul || strings.ContainsRune(value, 0)
	first := &append([]byte(value), 0)[0]
	c.pinner.Pin(first)
	return (*C.char)(unsafe.Pointer(first))
}

func (c *call) input(s Slice) C.warpmsm_input {
	input := C.warpmsm_input{
		struct_size: C.sizeof_warpmsm_input,
		count:       C.size_t(s.Count),
		stride:      C.size_t(s.Stride),
		format:      c.text(s.Format),
	}
	if s.Count > 0 {
		c.pinner.Pin(s.Data)
		input.data = s.Data
	}
	return input
}

// inputs gives NULL for no slices. Given &input instead, cgo would search the whole allocation that
// holds the slice, and panic at any pointer that lies beside it.
func (c *call) inputs(slices ...Slice) *C.warpmsm_input {
	var inputs []C.warpmsm_input
	for _, s := range slices {
		inputs = append(inputs, c.input(s))
	}
	return unsafe.SliceData(inputs)
}

func (c *call) output(s Slice) *C.warpmsm_output {
	input := c.input(s)
	return &C.warpmsm_output{
		struct_size: C.sizeof_warpmsm_output,
		data:        input.data,
		bytes:       input.count * input.stride,
		format:      input.format,
	}
}

func (c *call) options(o Options) C.warpmsm_options {
	return C.warpmsm_options{
		struct_size:  C.sizeof_warpmsm_options,
		device:       c.text(o.Device),
		validate:     c.text(o.Validate),
		precompute:   c.text(o.Precompute),
		method:       c.text(o.Method),
		threads:      C.int(o.Threads),
		window:       C.int(o.Window),
		memory_limit: C.size_t(o.MemoryLimit),
		row_length:   C.size_t(o.RowLength),
	}
}

func (c *call) flag() *C.int32_t { return (*C.int32_t)(c.cancelled) }
