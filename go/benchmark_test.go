package warpmsm_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254"

	"warpmsm"
)

// go test -run '^$' -bench . times warpmsm beside gnark-crypto. Both test the subgroup.

func compare(b *testing.B, name string, stock, ours func()) {
	for i, work := range []func(){stock, ours} {
		b.Run(name+[]string{"/gnark-crypto", "/warpmsm"}[i], func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}

func compareDecoding[P any](b *testing.B, name string, points []P) {
	data := compressed(b, points)
	counted := append(binary.BigEndian.AppendUint32(nil, uint32(len(points))), data...)
	compare(b, name, func() {
		var decoded []P
		must(0, bn254.NewDecoder(bytes.NewReader(counted)).Decode(&decoded))
	}, func() { must(warpmsm.Decode[P](b.Context(), data, "gnark_compressed", options)) })
}

func BenchmarkBN254(b *testing.B) {
	_, _, g1, g2 := bn254.Generators()
	for _, log := range []int{4, 8, 16} {
		scalars := randomScalars(1 << log)
		compare(b, fmt.Sprintf("Mul/G1/2^%d", log),
			func() { bn254.BatchScalarMultiplicationG1(&g1, scalars) },
			func() { must(warpmsm.Mul(b.Context(), []bn254.G1Affine{g1}, scalars, options)) })
		compare(b, fmt.Sprintf("Mul/G2/2^%d", log),
			func() { bn254.BatchScalarMultiplicationG2(&g2, scalars) },
			func() { must(warpmsm.Mul(b.Context(), []bn254.G2Affine{g2}, scalars, options)) })
		compareDecoding(b, fmt.Sprintf("Decode/G1/2^%d", log), must(warpmsm.Mul(b.Context(), []bn254.G1Affine{g1}, scalars, options)))
		compareDecoding(b, fmt.Sprintf("Decode/G2/2^%d", log), must(warpmsm.Mul(b.Context(), []bn254.G2Affine{g2}, scalars, options)))
	}
}
