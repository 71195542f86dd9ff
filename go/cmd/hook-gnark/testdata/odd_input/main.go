// This prints what MultiExp gives for input that a prover never has, but a verifier may, and what
// each kind of FFT gives.
// scripts/check-provers requires the same lines from the stock gnark-crypto and the hooked one.
package main

import (
	"crypto/sha256"
	"fmt"
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
)

const terms = 40

// report sums copies of the good point and one of the odd point, with scalars of full width.
func report[P, S any, F interface {
	*S
	SetBigInt(*big.Int) *S
}](name string, multiExp func([]P, []S, ecc.MultiExpConfig) (*P, error), good, odd P) {
	points, scalars := slices.Repeat([]P{good}, terms), make([]S, terms)
	points[7] = odd
	for i := range scalars {
		F(&scalars[i]).SetBigInt(new(big.Int).Exp(big.NewInt(7), big.NewInt(int64(100+i)), nil))
	}
	show := func(call string, scalars []S, tasks int) {
		sum, err := multiExp(points, scalars, ecc.MultiExpConfig{NbTasks: tasks})
		fmt.Printf("%s, %s: %v, %v\n", name, call, sum, err)
	}
	show("the sum", scalars, 1)
	show("too few scalars", scalars[1:], 1)
	show("too many tasks", scalars, 1<<20)
}

func reportTransforms(name string, domain *fft.Domain) {
	for _, transform := range []func([]fr.Element, fft.Decimation, ...fft.Option){domain.FFT, domain.FFTInverse} {
		for _, decimation := range []fft.Decimation{fft.DIF, fft.DIT} {
			for _, options := range [][]fft.Option{nil, {fft.OnCoset()}} {
				values := make([]fr.Element, domain.Cardinality)
				fft.BuildExpTable(fr.NewElement(3), values)
				transform(values, decimation, options...)
				fmt.Printf("%s: %x\n", name, sha256.Sum256(fmt.Append(nil, values)))
			}
		}
	}
}

func main() {
	reportTransforms("the usual coset", fft.NewDomain(1024))
	reportTransforms("another coset", fft.NewDomain(2048, fft.WithShift(fr.NewElement(11)), fft.WithoutPrecompute()))
	reportTransforms("a coset of zero", fft.NewDomain(1024, fft.WithShift(fr.Element{})))

	_, _, g1, g2 := bn254.Generators()
	inG1, inG2 := new(bn254.G1Affine).MultiExp, new(bn254.G2Affine).MultiExp
	report("BN254 G1, good points", inG1, g1, g1)
	report("BN254 G1, off the curve", inG1, g1, bn254.G1Affine{Y: g1.Y})
	report("BN254 G2, off the curve", inG2, g2, bn254.G2Affine{Y: g2.Y})
	report("BN254 G2, outside the subgroup", inG2, g2, bn254.MapToCurve2(&g2.X))

	_, _, generator, _ := bls12381.Generators()
	inBLS := new(bls12381.G1Affine).MultiExp
	report("BLS12-381 G1, of order 3", inBLS, generator, bls12381.G1Affine{Y: fp.NewElement(2)})
}
