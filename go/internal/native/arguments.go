// Package native wraps warpmsm's C interface, for slices whose types are known only at run time.
package native

import (
	"math/big"
	"unsafe"
)

// Options has the fields of warpmsm.Options.
type Options struct {
	Device      string
	Validate    string
	Precompute  string
	Method      string
	Threads     int32
	Window      int32
	MemoryLimit uint64
	RowLength   uint64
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

// Constant describes a copy of one field element, or none for nil.
func Constant[S any](value *S) Slice {
	if value == nil {
		return Slice{}
	}
	return Elements([]S{*value})
}

// Part gives count elements from offset on. They must lie within the slice.
func (s Slice) Part(offset, count int) Slice {
	if count == 0 { // Go allows no pointer past the end.
		return Slice{Stride: s.Stride, Format: s.Format}
	}
	return Slice{unsafe.Add(s.Data, uintptr(offset)*s.Stride), count, s.Stride, s.Format}
}

// Bytes gives the memory of the elements from start to end.
func (s Slice) Bytes(start, end int) []byte {
	return unsafe.Slice((*byte)(s.Data), s.Count*int(s.Stride))[start*int(s.Stride) : end*int(s.Stride)]
}

// A Batch is several MSMs. It has either offsets or indices, and needs scalars only with offsets.
type Batch struct {
	Scalars []Slice
	Offsets []int
	Indices []Slice
}

// A Transform says which one to make. Its coset is one scalar, or none.
type Transform struct {
	IsInverse        bool
	Coset            Slice
	IsInputReversed  bool
	IsOutputReversed bool
}

// Groth16Proof has the fields of warpmsm.Groth16Proof.
type Groth16Proof struct {
	A, B, C          []byte
	Public           []*big.Int
	JSON, PublicJSON string
}

// A FileKind says which reader takes a file.
type FileKind int

// The files that the library reads.
const (
	Zkey FileKind = iota
	Ptau
	KZGSetup
	Halo2Params
	Wtns
)

// A File is at its path, or if that is empty, in its contents.
type File struct {
	Kind     FileKind
	Path     string
	Contents []byte
}
