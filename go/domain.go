package warpmsm

import "warpmsm/internal/native"

// A Domain is the powers of a root of unity, with the twiddles for number-theoretic transforms over
// them. S is the fr.Element of one of gnark-crypto's curves.
type Domain[S any] struct {
	kept *native.Domain
}

// NTTOptions say which transform to make. One is fastest where just one side is bit-reversed.
type NTTOptions[S any] struct {
	// Coset, unless it is nil, makes the values those at Coset * root^i.
	Coset *S
	// BitReversedInput and BitReversedOutput list a row by its indices with their bits reversed.
	BitReversedInput, BitReversedOutput bool
}

// NewDomain takes a power of two for the size. A nil root is gnark-crypto's, as in
// NewDomain[fr.Element](size, nil, options). Of the options, Device and Threads count.
func NewDomain[S any](size int, root *S, options Options) (*Domain[S], error) {
	group, err := groupOver[S]()
	if err != nil {
		return nil, err
	}
	kept, err := native.NewDomain(group, size, native.Constant(root), native.Options(options))
	if err != nil {
		return nil, err
	}
	return &Domain[S]{kept}, nil
}

// NTT overwrites the coefficients of polynomials with their values. They are whole rows of the
// domain's size, end to end. Bad input leaves them as they were.
func (d *Domain[S]) NTT(values []S, options NTTOptions[S]) error {
	return d.apply(false, values, options)
}

// INTT is the inverse of NTT.
func (d *Domain[S]) INTT(values []S, options NTTOptions[S]) error {
	return d.apply(true, values, options)
}

// Close frees the twiddles once the calls under way have ended. Otherwise the collector frees them.
func (d *Domain[S]) Close() { d.kept.Close() }

func (d *Domain[S]) apply(isInverse bool, values []S, options NTTOptions[S]) error {
	return d.kept.Apply(native.Transform{
		IsInverse:        isInverse,
		Coset:            native.Constant(options.Coset),
		IsInputReversed:  options.BitReversedInput,
		IsOutputReversed: options.BitReversedOutput,
	}, native.Elements(values))
}
