// Package native wraps warpmsm's C interface, for slices whose types are known only at run time.
package native

// #cgo pkg-config: warpmsm
// #include "calls.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// The kinds of error. Package warpmsm describes them.
var (
	ErrBadInput    = errors.New("bad input")
	ErrOutOfMemory = errors.New("out of memory")
	ErrFile        = errors.New("file error")
	ErrDevice      = errors.New("device error")
)

var kinds = map[C.warpmsm_status]error{
	C.WARPMSM_BAD_INPUT:     ErrBadInput,
	C.WARPMSM_OUT_OF_MEMORY: ErrOutOfMemory,
	C.WARPMSM_FILE_ERROR:    ErrFile,
	C.WARPMSM_DEVICE_ERROR:  ErrDevice,
}

// Refuse gives an ErrBadInput with that cause.
func Refuse(format string, values ...any) error {
	return fmt.Errorf("warpmsm: %w: %s", ErrBadInput, fmt.Sprintf(format, values...))
}

// Options has the fields of warpmsm.Options.
type Options struct {
	Device      string
	Validate    string
	Precompute  string
	Method      string
	Threads     int32
	Window      int32
	MemoryLimit uint64
}

// A Slice is points, scalars or indices where they lie.
type Slice struct {
	Data   unsafe.Pointer
	Count  int
	Stride uintptr
	Format string
}

// InMemory is the format of gnark-crypto's affine points and field elements.
const InMemory = "montgomery"

// Elements describes gnark-crypto's affine points or field elements.
func Elements[T any](items []T) Slice {
	data := unsafe.Pointer(unsafe.SliceData(items))
	return Slice{data, len(items), unsafe.Sizeof(*new(T)), InMemory}
}

// Bytes gives the memory of the elements from start to end.
func (s Slice) Bytes(start, end int) []byte {
	return unsafe.Slice((*byte)(s.Data), s.Count*int(s.Stride))[start*int(s.Stride) : end*int(s.Stride)]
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
	if err := ctx.Err(); err != nil {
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
	}
}

func (c *call) flag() *C.int32_t { return (*C.int32_t)(c.cancelled) }

// Version is that of the library.
func Version() string { return C.GoString(C.warpmsm_version()) }

// Groups lists the groups that the library was built with.
var Groups = sync.OnceValue(func() []string {
	return list(func(i C.size_t) *C.char { return C.warpmsm_group(i) })
})

// Devices lists the usable GPUs.
func Devices() []string { return list(func(i C.size_t) *C.char { return C.warpmsm_device(i) }) }

// Warnings lists what the library has had to do without.
func Warnings() []string { return list(func(i C.size_t) *C.char { return C.warpmsm_warning(i) }) }

func list(entry func(C.size_t) *C.char) (names []string) {
	for name := entry(0); name != nil; name = entry(C.size_t(len(names))) {
		names = append(names, C.GoString(name))
	}
	return names
}
