//! Proves a chain of cubes with Zcash's halo2: `zcash-prover LOG2_OF_THE_ROWS`.

use std::time::Instant;

use halo2_proofs::circuit::{Layouter, SimpleFloorPlanner, Value};
use halo2_proofs::pasta::{EqAffine, Fp};
use halo2_proofs::plonk::{self, Advice, Circuit, Column, ConstraintSystem, Error, Selector};
use halo2_proofs::poly::{commitment::Params, Rotation};
use halo2_proofs::transcript::{Blake2bRead, Blake2bWrite};

/// Each of that many rows holds the cube of the row before.
#[derive(Clone, Copy)]
struct Cubes(usize);

impl Circuit<Fp> for Cubes {
    type Config = (Column<Advice>, Selector);
    type FloorPlanner = SimpleFloorPlanner;

    fn without_witnesses(&self) -> Self {
        *self
    }

    fn configure(system: &mut ConstraintSystem<Fp>) -> Self::Config {
        let (values, is_on) = (system.advice_column(), system.selector());
        system.create_gate("cube", |cells| {
            let [x, cube] = [0, 1].map(|row| cells.query_advice(values, Rotation(row)));
            [cells.query_selector(is_on) * (x.clone().square() * x - cube)]
        });
        (values, is_on)
    }

    fn synthesize(&self, config: Self::Config, mut rows: impl Layouter<Fp>) -> Result<(), Error> {
        rows.assign_region(String::new, |mut region| {
            let mut x = Fp::from(3);
            for row in 0..=self.0 {
                region.assign_advice(String::new, config.0, row, || Value::known(x))?;
                x *= x.square();
            }
            (0..self.0).try_for_each(|row| config.1.enable(&mut region, row))
        })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let log: u32 = std::env::args().nth(1).unwrap_or("10".into()).parse()?;
    let (circuit, params) = (Cubes((1 << log) - 10), Params::<EqAffine>::new(log));
    let key = plonk::keygen_pk(&params, plonk::keygen_vk(&params, &circuit)?, &circuit)?;

    for _ in 0..3 {
        let (began, mut written) = (Instant::now(), Blake2bWrite::init(vec![]));
        plonk::create_proof(&params, &key, &[circuit], &[&[]], rand::rng(), &mut written)?;
        let (proof, time) = (written.finalize(), began.elapsed().as_secs_f64());
        let strategy = plonk::SingleVerifier::new(&params);
        let read = &mut Blake2bRead::init(&proof[..]);
        let is_valid = plonk::verify_proof(&params, key.get_vk(), strategy, &[&[]], read).is_ok();
        println!("{time:.4} s, accepted: {is_valid}");
    }
    Ok(())
}
