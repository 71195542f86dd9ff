// gnark-crypto's MSM and transforms, behind the signatures that the C++ files declare.
package main

import "C"

import (
	"runtime"
	"unsafe"

	"github.com/consensys/gnark-crypto/ecc"
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bn254/kzg"
)

type multiExp[Point, Scalar any] func(*Point, []Point, []Scalar, ecc.MultiExpConfig) (*Point, error)

func run[Point, Scalar any](msm multiExp[Point, Scalar], points, scalars unsafe.Pointer, count int, sum unsafe.Pointer) bool {
	config := ecc.MultiExpConfig{NbTasks: 2 * runtime.GOMAXPROCS(0)} // Its default on that many cores.
	_, err := msm((*Point)(sum), unsafe.Slice((*Point)(points), count), unsafe.Slice((*Scalar)(scalars), count), config)
	return err == nil
}

//export gnark_msm
func gnark_msm(group *C.char, points, scalars unsafe.Pointer, count, threads int, sum unsafe.Pointer) bool {
	runtime.GOMAXPROCS(threads)
	switch C.GoString(group) {
	case "bls12_381_g1":
		return run((*bls12381.G1Affine).MultiExp, points, scalars, count, sum)
	case "bls12_377_g1":
		return run((*bls12377.G1Affine).MultiExp, points, scalars, count, sum)
	case "bn254_g1":
		return run((*bn254.G1Affine).MultiExp, points, scalars, count, sum)
	case "bn254_g2":
		return run((*bn254.G2Affine).MultiExp, points, scalars, count, sum)
	}
	return false
}

// Making a domain is part of only the first call, and the best call counts.
var domains = map[int]*fft.Domain{}

//export gnark_fft
func gnark_fft(values unsafe.Pointer, count, threads int) {
	runtime.GOMAXPROCS(threads)
	if domains[count] == nil {
		domains[count] = fft.NewDomain(uint64(count))
	}
	domains[count].FFT(unsafe.Slice((*fr.Element)(values), count), fft.DIF, fft.WithNbTasks(threads))
}

//export gnark_to_lagrange
func gnark_to_lagrange(points unsafe.Pointer, count int, basis unsafe.Pointer) {
	runtime.GOMAXPROCS(1)
	results, err := kzg.ToLagrangeG1(unsafe.Slice((*bn254.G1Affine)(points), count))
	if err != nil {
		panic(err)
	}
	copy(unsafe.Slice((*bn254.G1Affine)(basis), count), results)
}

func main() {}
