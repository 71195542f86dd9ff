package warpmsm_test

import (
	"errors"
	"slices"
	"testing"

	bls12377fft "github.com/consensys/gnark-crypto/ecc/bls12-377/fr/fft"
	bls12381fft "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	bw6761fft "github.com/consensys/gnark-crypto/ecc/bw6-761/fr/fft"

	"warpmsm"
)

// transformsAgree takes the FFT of gnark-crypto, with its coset and what fills a slice with powers.
func transformsAgree[S comparable, D, O any](t *testing.T, size int, stock func([]S, D, ...O), dif D, onCoset O, coset S, powers func(S, []S)) {
	coefficients := make([]S, size)
	powers(coset, coefficients)
	expected, values := slices.Clone(coefficients), slices.Clone(coefficients)
	stock(expected, dif, onCoset)

	domain, err := warpmsm.NewDomain[S](size, nil, options)
	if err != nil {
		t.Fatal(err)
	}
	defer domain.Close()
	if err := domain.NTT(values, warpmsm.NTTOptions[S]{Coset: &coset, BitReversedOutput: true}); err != nil || !slices.Equal(values, expected) {
		t.Errorf("NTT of %d %T: %v", size, coset, err)
	}
	if err := domain.INTT(values, warpmsm.NTTOptions[S]{Coset: &coset, BitReversedInput: true}); err != nil || !slices.Equal(values, coefficients) {
		t.Errorf("INTT of %d %T: %v", size, coset, err)
	}
}

func TestTransformsAreGnarkCryptos(t *testing.T) {
	for _, size := range []int{64, 2048} {
		a, b := fft.NewDomain(uint64(size)), bls12381fft.NewDomain(uint64(size))
		c, d := bls12377fft.NewDomain(uint64(size)), bw6761fft.NewDomain(uint64(size))
		transformsAgree(t, size, a.FFT, fft.DIF, fft.OnCoset(), a.FrMultiplicativeGen, fft.BuildExpTable)
		transformsAgree(t, size, b.FFT, bls12381fft.DIF, bls12381fft.OnCoset(), b.FrMultiplicativeGen, bls12381fft.BuildExpTable)
		transformsAgree(t, size, c.FFT, bls12377fft.DIF, bls12377fft.OnCoset(), c.FrMultiplicativeGen, bls12377fft.BuildExpTable)
		transformsAgree(t, size, d.FFT, bw6761fft.DIF, bw6761fft.OnCoset(), d.FrMultiplicativeGen, bw6761fft.BuildExpTable)
	}
}

func TestBadTransformsAreRefused(t *testing.T) {
	one := fr.One()
	_, ofBaseField := warpmsm.NewDomain[fp.Element](2, nil, options)
	_, ofWrongRoot := warpmsm.NewDomain(2, &one, options)
	_, ofNegativeSize := warpmsm.NewDomain[fr.Element](-1<<63, nil, options)
	domain, err := warpmsm.NewDomain[fr.Element](2, nil, options)
	if err != nil {
		t.Fatal(err)
	}
	ofShortRow := domain.NTT([]fr.Element{one}, warpmsm.NTTOptions[fr.Element]{})
	domain.Close()
	afterClose := domain.NTT([]fr.Element{one, one}, warpmsm.NTTOptions[fr.Element]{})
	for i, err := range []error{ofBaseField, ofWrongRoot, ofNegativeSize, ofShortRow, afterClose} {
		if !errors.Is(err, warpmsm.ErrBadInput) {
			t.Error(i, err)
		}
	}
}
