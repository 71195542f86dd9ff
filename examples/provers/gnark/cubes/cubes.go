// Package cubes has the circuit and the timing that the two provers share.
package cubes

import (
	"flag"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/logger"
)

var (
	logSize    = flag.Int("log", 10, "log2 of the constraints")
	concurrent = flag.Int("concurrent", 1, "how many proofs to make at once")
)

// The first wires are also committed to, as gnark's lookups and range checks do with theirs.
const committed = 40

type circuit struct {
	Start frontend.Variable
	End   frontend.Variable `gnark:",public"`
	cubes int
}

func (c *circuit) Define(api frontend.API) error {
	wires := []frontend.Variable{c.Start}
	for i := range c.cubes {
		wires = append(wires, api.Mul(wires[i], wires[i], wires[i]))
	}
	api.AssertIsEqual(wires[c.cubes], c.End)
	commitment, err := api.(frontend.Committer).Commit(wires[:committed]...)
	api.AssertIsDifferent(commitment, 0)
	return err
}

// Compile gives a chain of cubes that has just under 2^log constraints, with its witness and the
// public part of that.
func Compile(builder frontend.NewBuilder) (constraint.ConstraintSystem, witness.Witness, witness.Witness) {
	flag.Parse()
	logger.Disable()
	cubes, field, end := 1<<*logSize/2-committed, ecc.BN254.ScalarField(), fr.NewElement(3)
	for range cubes {
		end.Mul(&end, new(fr.Element).Square(&end))
	}
	system, err := frontend.Compile(field, builder, &circuit{cubes: cubes})
	Check(err)
	whole, err := frontend.NewWitness(&circuit{Start: 3, End: end}, field)
	Check(err)
	public, err := whole.Public()
	Check(err)
	return system, whole, public
}

// Run times three rounds of proofs, and verifies each proof.
func Run[Proof any](prove func() (Proof, error), verify func(Proof) error) {
	for range 3 {
		var proofs sync.WaitGroup
		for range *concurrent {
			proofs.Add(1)
			go func() {
				defer proofs.Done()
				start := time.Now()
				proof, err := prove()
				seconds := time.Since(start).Seconds()
				Check(err)
				fmt.Printf("%.4f s, accepted: %t\n", seconds, verify(proof) == nil)
			}()
		}
		proofs.Wait()
	}
}

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
