package native

import (
	"errors"
	"fmt"
)

// The kinds of error. Package warpmsm describes them.
var (
	ErrBadInput    = errors.New("bad input")
	ErrOutOfMemory = errors.New("out of memory")
	ErrFile        = errors.New("file error")
	ErrDevice      = errors.New("device error")
	ErrLibrary     = errors.New("no usable library")
)

// Refuse gives an ErrBadInput with that cause.
func Refuse(format string, values ...any) error {
	return fmt.Errorf("warpmsm: %w: %s", ErrBadInput, fmt.Sprintf(format, values...))
}
