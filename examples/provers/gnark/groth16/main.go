// Groth16 proves a chain of cubes with gnark.
package main

import (
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/frontend/cs/r1cs"

	"provers/cubes"
)

func main() {
	system, witness, public := cubes.Compile(r1cs.NewBuilder)
	provingKey, verifyingKey, err := groth16.Setup(system)
	cubes.Check(err)

	cubes.Run(
		func() (groth16.Proof, error) { return groth16.Prove(system, provingKey, witness) },
		func(proof groth16.Proof) error { return groth16.Verify(proof, verifyingKey, public) },
	)
}
