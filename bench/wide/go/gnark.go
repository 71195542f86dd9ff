package main

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	blsfft "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bnfft "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"

	"warpmsm"
)

var groups = map[string]func(request){
	"bn254_g1": runner[bnfr.Vector](bn254.BatchScalarMultiplicationG1, bnfr.BatchInvert,
		func(size uint64) func([]bnfr.Element) {
			domain := bnfft.NewDomain(size)
			return func(row []bnfr.Element) { domain.FFT(row, bnfft.DIF, bnfft.WithNbTasks(1)) }
		}),
	"bls12_381_g1": runner[blsfr.Vector](bls12381.BatchScalarMultiplicationG1, blsfr.BatchInvert,
		func(size uint64) func([]blsfr.Element) {
			domain := blsfft.NewDomain(size)
			return func(row []blsfr.Element) { domain.FFT(row, blsfft.DIF, blsfft.WithNbTasks(1)) }
		}),
}

type point[P, S any] interface {
	warpmsm.Affine[P, S]
	Add(a, b *P) *P
	ScalarMultiplication(a *P, s *big.Int) *P
	SetBytes(compressed []byte) (int, error)
}

type scalar[S any] interface {
	*S
	BigInt(result *big.Int) *big.Int
	SetString(number string) (*S, error)
}

type vector[V, S any] interface {
	*V
	Add(a, b V)
	Mul(a, b V)
	Sum() S
}

// runner takes the functions that are no methods. newFFT's transform gives bit-reversed values.
func runner[V ~[]S, S, P any, A point[P, S], F scalar[S], W vector[V, S]](
	mulOnePoint func(*P, []S) []P, invert func([]S) []S, newFFT func(size uint64) func([]S),
) func(request) {
	return func(r request) {
		if r["runner"] == "go" {
			runWarpmsm[P, S, A, F](r)
			return
		}
		points, others, compressed := read[P]("points"), read[P]("others"), read[byte]("compressed")
		scalars, factors := V(read[S]("scalars")), V(read[S]("others"))
		size := must(strconv.Atoi(r["size"]))
		serveEach := func(count int, set func(result A, i int)) {
			serve(func() []P {
				results := make([]P, count)
				for i := range results {
					set(&results[i], i)
				}
				return results
			})
		}
		serveMSMs := func(parts [][]S, offsets []int) {
			serveEach(len(parts), func(sum A, i int) {
				must(sum.MultiExp(points[offsets[i]:][:len(parts[i])], parts[i], ecc.MultiExpConfig{NbTasks: 1}))
			})
		}
		serveVector := func(combine func(result W, a, b V)) {
			serve(func() []S {
				result := make(V, size)
				combine(&result, scalars, factors)
				return result
			})
		}

		switch call := r["call"]; {
		case r["precompute"] != "1" || call == "mul" && others != nil:
			decline()
		case call == "resident" || call == "msm" && r["validate"] == "none":
			serveMSMs([][]S{scalars}, []int{0})
		case call == "batch":
			serveMSMs(rows[S](scalars))
		case call == "mul" && len(points) < size:
			serve(func() []P { return mulOnePoint(&points[0], scalars) })
		case call == "mul" || call == "point_times":
			serveEach(size, func(p A, i int) {
				p.ScalarMultiplication(&points[i], F(&scalars[i%len(scalars)]).BigInt(new(big.Int)))
			})
		case call == "point_add":
			serveEach(size, func(p A, i int) { p.Add(&points[i], &others[i]) })
		case call == "point_decode":
			serveEach(size, func(p A, i int) { must(p.SetBytes(compressed[i*len(compressed)/size:])) })
		case call == "scalars_add":
			serveVector(func(result W, a, b V) { result.Add(a, b) })
		case call == "scalars_multiply":
			serveVector(func(result W, a, b V) { result.Mul(a, b) })
		case call == "scalars_sum":
			serve(func() []S { return []S{W(&scalars).Sum()} })
		case call == "scalars_inverse":
			serve(func() []S { return invert(scalars) })
		case call == "ntt_in_place" && r["order"] == "bit_reversed":
			transform := newFFT(uint64(size))
			serve(func() []S {
				values := slices.Clone(scalars)
				transform(values)
				return values
			})
		default:
			decline()
		}
	}
}
