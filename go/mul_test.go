package warpmsm_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"

	"warpmsm"
)

func ExampleMul() {
	_, _, g, _ := bn254.Generators()
	powers := []fr.Element{fr.NewElement(1), fr.NewElement(5), fr.NewElement(25)}
	key, err := warpmsm.Mul(context.Background(), []bn254.G1Affine{g}, powers, warpmsm.Options{})
	fmt.Println(len(key), key[2].Equal(g.ScalarMultiplicationBase(big.NewInt(25))), err)
	// Output: 3 true <nil>
}

func randomScalars(count int) []fr.Element {
	scalars, rng := make([]fr.Element, count), rand.New(rand.NewSource(1))
	for i := range scalars {
		scalars[i].SetBigInt(new(big.Int).Rand(rng, fr.Modulus()))
	}
	return scalars
}

// refused expects an ErrBadInput with those words, and no results.
func refused[T any](t *testing.T, words string) func([]T, error) {
	return func(results []T, err error) {
		t.Helper()
		if results != nil || !errors.Is(err, warpmsm.ErrBadInput) || !strings.Contains(err.Error(), words) {
			t.Errorf("expected %q, got %d results and %v", words, len(results), err)
		}
	}
}

func TestMulAgreesWithGnarkCryptosBatch(t *testing.T) {
	_, _, g1, g2 := bn254.Generators()
	scalars := randomScalars(20)
	inG1, err := warpmsm.Mul(t.Context(), []bn254.G1Affine{g1}, scalars, options)
	if err != nil || !slices.Equal(inG1, bn254.BatchScalarMultiplicationG1(&g1, scalars)) {
		t.Error("G1:", err)
	}
	inG2, err := warpmsm.Mul(t.Context(), []bn254.G2Affine{g2}, scalars, options)
	if err != nil || !slices.Equal(inG2, bn254.BatchScalarMultiplicationG2(&g2, scalars)) {
		t.Error("G2:", err)
	}
}

func TestMulRepeatsAListOfOne(t *testing.T) {
	ctx, three := t.Context(), multiples[bn254.G1Affine](3) // The logs are -3, -2 and -1.
	one := three[:1]
	expect(t, -3, -20, 0)(warpmsm.Mul(ctx, three, values(1, 10, 0), options))
	expect(t, -15, -10, -5)(warpmsm.Mul(ctx, three, values(5), options))
	expect(t, -3, -30)(warpmsm.Mul(ctx, one, values(1, 10), options))
	expect(t)(warpmsm.Mul(ctx, one, values(), options))
	expect(t)(warpmsm.Mul(ctx, one[:0], values(5), options))
	expect(t, -6, -22, -1)(warpmsm.MulPlus(ctx, three, values(1, 10, 0), three, options))
	expect(t, -18, -13, -8)(warpmsm.MulPlus(ctx, three, values(5), one, options))
	expect(t, -18, -17, -16)(warpmsm.MulPlus(ctx, one, values(5), three, options))
}

func TestMulNamesWhatItRefuses(t *testing.T) {
	ctx, three, refused := t.Context(), multiples[bn254.G1Affine](3), refused[bn254.G1Affine]
	bad := []bn254.G1Affine{three[0], {Y: three[0].Y}, three[0]}
	refused(t, "3 points but 2 scalars")(warpmsm.Mul(ctx, three, values(1, 2), options))
	refused(t, "3 products but 2 points in plus")(warpmsm.MulPlus(ctx, three, values(1), three[:2], options))
	refused(t, "3 products but 0 points in plus")(warpmsm.MulPlus(ctx, three, values(1), nil, options))
	refused(t, "index 1 is not on the curve")(warpmsm.Mul(ctx, bad, values(1), options))
	refused(t, "plus")(warpmsm.MulPlus(ctx, three, values(1), bad, options))
}

// cancelledInside is live until a call is about to enter the library, where it asks for Done.
type cancelledInside struct {
	context.Context
	cancel func()
}

func (c cancelledInside) Done() <-chan struct{} {
	c.cancel()
	return c.Context.Done()
}

func TestAContextCancelsAMul(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	points := slices.Repeat(multiples[bn254.G2Affine](3), 100_000) // Seconds of work.
	products, err := warpmsm.Mul(cancelledInside{ctx, cancel}, points, randomScalars(1), warpmsm.Options{Device: "cpu", Threads: 1})
	if products != nil || !errors.Is(err, context.Canceled) {
		t.Error(len(products), err)
	}
}
