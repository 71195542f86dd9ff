//! Proves a chain of cubes with ark-groth16: `groth16 LOG2_OF_THE_CONSTRAINTS`.

use std::time::Instant;

use ark_bn254::{Bn254, Fr};
use ark_ff::Field;
use ark_groth16::{prepare_verifying_key, Groth16};
use ark_relations::gr1cs::{ConstraintSynthesizer, ConstraintSystemRef, SynthesisError};

/// Its public input is 3, cubed that many times. Each cube takes two constraints.
#[derive(Clone, Copy)]
struct Cubes(usize);

impl ConstraintSynthesizer<Fr> for Cubes {
    fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> Result<(), SynthesisError> {
        let mut value = Fr::from(3);
        let mut x = system.new_witness_variable(|| Ok(value))?;
        for step in 1..=self.0 {
            let square = system.new_witness_variable(|| Ok(value.square()))?;
            value *= value.square();
            let cube = if step == self.0 {
                system.new_input_variable(|| Ok(value))?
            } else {
                system.new_witness_variable(|| Ok(value))?
            };
            system.enforce_r1cs_constraint(|| x.into(), || x.into(), || square.into())?;
            system.enforce_r1cs_constraint(|| square.into(), || x.into(), || cube.into())?;
            x = cube;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let log: u32 = std::env::args().nth(1).unwrap_or("10".into()).parse()?;
    let (circuit, rng) = (Cubes((1 << log) / 2 - 1), &mut ark_std::test_rng());
    let output = (0..circuit.0).fold(Fr::from(3), |x, _| x * x.square());
    let key = Groth16::<Bn254>::generate_random_parameters_with_reduction(circuit, rng)?;
    let verifying_key = prepare_verifying_key(&key.vk);

    for _ in 0..3 {
        let start = Instant::now();
        let proof = Groth16::<Bn254>::create_random_proof_with_reduction(circuit, &key, rng)?;
        let time = start.elapsed().as_secs_f64();
        let is_valid = Groth16::<Bn254>::verify_proof(&verifying_key, &proof, &[output])?;
        println!("{time:.4} s, accepted: {is_valid}");
    }
    Ok(())
}
