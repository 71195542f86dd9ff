// Plonk proves a chain of cubes with gnark.
package main

import (
	"github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/frontend/cs/scs"
	"github.com/consensys/gnark/test/unsafekzg"

	"provers/cubes"
)

func main() {
	system, witness, public := cubes.Compile(scs.NewBuilder)
	powers, lagrange, err := unsafekzg.NewSRS(system)
	cubes.Check(err)
	provingKey, verifyingKey, err := plonk.Setup(system, powers, lagrange)
	cubes.Check(err)

	cubes.Run(
		func() (plonk.Proof, error) { return plonk.Prove(system, provingKey, witness) },
		func(proof plonk.Proof) error { return plonk.Verify(proof, verifyingKey, public) },
	)
}
