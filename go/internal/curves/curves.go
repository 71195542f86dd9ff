// Package curves says which of gnark-crypto's types are warpmsm's groups. It needs no C.
package curves

import (
	"reflect"
	"strings"
)

// Module is gnark-crypto's path.
const Module = "github.com/consensys/gnark-crypto"

// A Curve is one package of gnark-crypto.
type Curve struct {
	// Groups are warpmsm's names for G1 and, if there is one, G2.
	Groups []string
	// PointBytes is the size of an affine point in each.
	PointBytes []uintptr
}

// ByPackage has every curve that both libraries have, by its folder under ecc.
var ByPackage = map[string]Curve{
	"bls12-377": {[]string{"bls12_377_g1", "bls12_377_g2"}, []uintptr{96, 192}},
	"bls12-381": {[]string{"bls12_381_g1", "bls12_381_g2"}, []uintptr{96, 192}},
	"bn254":     {[]string{"bn254_g1", "bn254_g2"}, []uintptr{64, 128}},
	"bw6-761":   {[]string{"bw6_761_g1", "bw6_761_g2"}, []uintptr{192, 192}},
	"grumpkin":  {[]string{"grumpkin"}, []uintptr{64}},
	"secp256k1": {[]string{"secp256k1"}, []uintptr{64}},
}

// GroupOf gives the group of an affine point's type, if it has one and is laid out as X and then Y.
func GroupOf(point reflect.Type) (string, bool) {
	curve := ByPackage[strings.TrimPrefix(point.PkgPath(), Module+"/ecc/")]
	for i, name := range []string{"G1Affine", "G2Affine"}[:len(curve.Groups)] {
		if point.Name() == name && point.Size() == curve.PointBytes[i] && point.Field(0).Name == "X" {
			return curve.Groups[i], true
		}
	}
	return "", false
}

// GroupsOver gives the groups whose scalars are of that type.
func GroupsOver(scalar reflect.Type) []string {
	curve, isField := strings.CutSuffix(strings.TrimPrefix(scalar.PkgPath(), Module+"/ecc/"), "/fr")
	if !isField || scalar.Name() != "Element" {
		return nil
	}
	return ByPackage[curve].Groups
}
