//go:build !(cgo && linux)

package native

import (
	"context"
	"fmt"
)

// This file stands in for those that call the library, so that a program still builds without it.

const IsLinked = false

var errUnlinked = fmt.Errorf("warpmsm: %w: this program was built without cgo, or for another system than Linux", ErrLibrary)

type (
	handle struct {
		Group, Device string
		Count         int
	}
	Bases         struct{ handle }
	Domain        struct{ handle }
	Groth16Prover struct{ handle }
)

func Check() error       { return errUnlinked }
func Version() string    { return "" }
func Groups() []string   { return nil }
func Devices() []string  { return nil }
func Warnings() []string { return []string{errUnlinked.Error()} }

func MSM(context.Context, string, Slice, Slice, Options, Slice) error          { return errUnlinked }
func Mul(context.Context, string, Slice, Slice, []Slice, Options, Slice) error { return errUnlinked }
func PointBytes(string, string) (int, error)                                   { return 0, errUnlinked }
func WithSet(context.Context, File, string, func(string, Slice) error) error   { return errUnlinked }
func DecodeScalars(context.Context, string, Slice, Slice) error                { return errUnlinked }
func NewBases(context.Context, string, Slice, Options) (*Bases, error)         { return nil, errUnlinked }
func LoadBases(context.Context, string, Options) (*Bases, error)               { return nil, errUnlinked }
func NewDomain(string, int, Slice, Options) (*Domain, error)                   { return nil, errUnlinked }
func NewGroth16Prover(context.Context, string, []byte, Options) (*Groth16Prover, error) {
	return nil, errUnlinked
}

func (handle) Close()                                  {}
func (*Bases) MSM(context.Context, Batch, Slice) error { return errUnlinked }
func (*Bases) Save(context.Context, string) error      { return errUnlinked }
func (*Domain) Apply(Transform, Slice) error           { return errUnlinked }
func (*Groth16Prover) Prove(context.Context, []byte) (Groth16Proof, error) {
	return Groth16Proof{}, errUnlinked
}
