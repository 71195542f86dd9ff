//! Folds steps that each cube a value many times: `nova-prover LOG2_OF_THE_CONSTRAINTS`.

use std::time::Instant;

use ff::PrimeField;
use nova_snark::frontend::{num::AllocatedNum, ConstraintSystem, SynthesisError};
use nova_snark::nova::{PublicParams, RecursiveSNARK};
use nova_snark::provider::{Bn256EngineIPA, GrumpkinEngine};
use nova_snark::traits::{circuit::StepCircuit, snark::default_ck_hint};

/// Each cube takes two constraints.
#[derive(Clone)]
struct Cubes(usize);

impl<F: PrimeField> StepCircuit<F> for Cubes {
    fn arity(&self) -> usize {
        1
    }

    fn synthesize<CS: ConstraintSystem<F>>(
        &self,
        system: &mut CS,
        input: &[AllocatedNum<F>],
    ) -> Result<Vec<AllocatedNum<F>>, SynthesisError> {
        let mut x = input[0].clone();
        for step in 0..self.0 {
            let square = x.square(system.namespace(|| format!("square {step}")))?;
            x = square.mul(system.namespace(|| format!("cube {step}")), &x)?;
        }
        Ok(vec![x])
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let log: u32 = std::env::args().nth(1).unwrap_or("10".into()).parse()?;
    let (circuit, start) = (Cubes((1 << log) / 2), [3.into()]);
    let key: PublicParams<Bn256EngineIPA, GrumpkinEngine, _> =
        PublicParams::setup(&circuit, &*default_ck_hint(), &*default_ck_hint())?;
    let mut proof = RecursiveSNARK::new(&key, &circuit, &start)?;
    proof.prove_step(&key, &circuit)?; // The first step does no work.

    for steps in 2..5 {
        let began = Instant::now();
        proof.prove_step(&key, &circuit)?;
        let time = began.elapsed().as_secs_f64();
        let is_valid = proof.verify(&key, steps, &start).is_ok();
        println!("{time:.4} s, accepted: {is_valid}");
    }
    Ok(())
}
