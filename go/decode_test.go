package warpmsm_test

import (
	"bytes"
	"slices"
	"testing"

	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	"github.com/consensys/gnark-crypto/ecc/grumpkin"
	"github.com/consensys/gnark-crypto/ecc/secp256k1"

	"warpmsm"
)

// decodes takes one of gnark-crypto's methods that give a point's bytes, in an array.
func decodes[P comparable, A affine[P], Array any](t *testing.T, format string, encode func(A) Array) {
	t.Helper()
	points, data := multiples[P, A](7), []byte(nil)
	for i := range points {
		data = append(data, encoded(encode(&points[i]))...)
	}
	if decoded, err := warpmsm.Decode[P](t.Context(), data, format, options); err != nil || !slices.Equal(decoded, points) {
		t.Errorf("%T as %s: %v", points, format, err)
	}
}

func TestDecodeReadsGnarkCryptosBytesInEveryGroup(t *testing.T) {
	decodes(t, "gnark_compressed", (*bls12377.G1Affine).Bytes)
	decodes(t, "gnark_compressed", (*bls12377.G2Affine).Bytes)
	decodes(t, "gnark_compressed", (*bls12381.G1Affine).Bytes)
	decodes(t, "zcash", (*bls12381.G2Affine).RawBytes)
	decodes(t, "gnark_compressed", (*bn254.G1Affine).Bytes)
	decodes(t, "gnark_compressed", (*bn254.G2Affine).Bytes)
	decodes(t, "evm", (*bn254.G2Affine).RawBytes)
	decodes(t, "gnark_compressed", (*bw6761.G1Affine).Bytes)
	decodes(t, "zcash", (*bw6761.G2Affine).RawBytes)
	decodes(t, "gnark_compressed", (*grumpkin.G1Affine).Bytes)
	decodes(t, "big_endian", (*secp256k1.G1Affine).RawBytes)
	decodes(t, "jacobian", new(bn254.G1Jac).FromAffine)
}

// compressed gives what gnark-crypto's Encoder writes after its count.
func compressed[P any](t testing.TB, points []P) []byte {
	var written bytes.Buffer
	if err := bn254.NewEncoder(&written).Encode(points); err != nil {
		t.Fatal(err)
	}
	return written.Bytes()[4:]
}

func TestDecodeTestsPointsAsTheOptionsSay(t *testing.T) {
	_, _, _, g := bn254.Generators()
	points := []bn254.G2Affine{g, bn254.MapToCurve2(&g.X)}
	data := compressed(t, points)
	refused[bn254.G2Affine](t, "index 1 is not in the prime-order subgroup")(warpmsm.Decode[bn254.G2Affine](t.Context(), data, "gnark_compressed", options))

	ofBases := warpmsm.Options{Device: options.Device, Validate: "on_curve", Precompute: "auto", Window: 8, Method: "integer"}
	if decoded, err := warpmsm.Decode[bn254.G2Affine](t.Context(), data, "gnark_compressed", ofBases); err != nil || !slices.Equal(decoded, points) {
		t.Error(err)
	}
}

func TestDecodeNamesWhatItRefuses(t *testing.T) {
	ctx, data := t.Context(), compressed(t, multiples[bn254.G1Affine](2))
	decode := warpmsm.Decode[bn254.G1Affine]
	expect(t)(decode(ctx, nil, "gnark_compressed", options))
	refused[bn254.G1Affine](t, "63 bytes are not whole points of bn254_g1")(decode(ctx, data[1:], "gnark_compressed", options))
	refused[bn254.G1Affine](t, "'gzip'")(decode(ctx, data, "gzip", options))
	refused[bn254.G1Affine](t, "index 0")(decode(ctx, data, "", options))
	refused[bn254.G1Jac](t, "bn254.G1Jac is not an affine point")(warpmsm.Decode[bn254.G1Jac](ctx, data, "gnark_compressed", options))
}
