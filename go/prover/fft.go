package prover

import (
	"errors"
	"os"
	"sync"

	"golang.org/x/sys/cpu"

	"warpmsm"
	"warpmsm/internal/native"
)

// With fewer values, making the twiddles and the calls cost about what warpmsm would save.
const minValues = 1024

// Without AVX-512 IFMA, gnark-crypto's own transform is about as fast, and has its twiddles already.
var hasLanes = sync.OnceValue(func() bool {
	return cpu.X86.HasAVX512IFMA && os.Getenv("WARPMSM_NO_IFMA") == ""
})

// FFT is called by the copy of gnark-crypto. It declines a transform, and leaves the values alone, if
// it would not be faster or if the domain is refused. The coset counts only with isOnCoset. It runs on
// the CPU, since copying the values to a GPU and back would take about as long. gnark-crypto's FFT
// cannot return an error, so this panics if warpmsm itself fails.
func FFT[S any](values []S, size uint64, root, coset *S, isOnCoset, isInverse, isInputReversed bool) (accepted bool) {
	if len(values) < minValues || uint64(len(values)) != size || !hasLanes() {
		return false
	}
	options, _ := oneShotOptions.Load().(native.Options)
	domain, err := warpmsm.NewDomain(len(values), root, warpmsm.Options{Device: "cpu", Threads: options.Threads})
	if err != nil {
		return false
	}
	defer domain.Close()

	which := warpmsm.NTTOptions[S]{BitReversedInput: isInputReversed, BitReversedOutput: !isInputReversed}
	if isOnCoset {
		which.Coset = coset
	}
	transform := domain.NTT
	if isInverse {
		transform = domain.INTT
	}
	if err = transform(values, which); err != nil && !errors.Is(err, warpmsm.ErrBadInput) {
		panic(err)
	}
	return err == nil
}
