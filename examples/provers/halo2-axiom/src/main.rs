//! Proves a chain of cubes with Axiom's halo2, over KZG: `axiom-prover LOG2_OF_THE_ROWS`.

use std::time::Instant;

use halo2_axiom::circuit::{Layouter, SimpleFloorPlanner, Value};
use halo2_axiom::halo2curves::bn256::{Bn256, Fr};
use halo2_axiom::plonk::{self, Advice, Circuit, Column, ConstraintSystem, Error, Selector};
use halo2_axiom::poly::kzg::commitment::{KZGCommitmentScheme, ParamsKZG};
use halo2_axiom::poly::kzg::multiopen::{ProverSHPLONK, VerifierSHPLONK};
use halo2_axiom::poly::kzg::strategy::SingleStrategy;
use halo2_axiom::poly::Rotation;
use halo2_axiom::transcript::{
    Blake2bRead, Blake2bWrite, Challenge255, TranscriptReadBuffer, TranscriptWriterBuffer,
};
use rand::rngs::OsRng;

type Kzg = KZGCommitmentScheme<Bn256>;

/// Each of that many rows holds the cube of the row before.
#[derive(Clone, Copy)]
struct Cubes(usize);

impl Circuit<Fr> for Cubes {
    type Config = (Column<Advice>, Selector);
    type FloorPlanner = SimpleFloorPlanner;
    type Params = ();

    fn without_witnesses(&self) -> Self {
        *self
    }

    fn configure(system: &mut ConstraintSystem<Fr>) -> Self::Config {
        let (values, is_on) = (system.advice_column(), system.selector());
        system.create_gate("cube", |cells| {
            let [x, cube] = [0, 1].map(|row| cells.query_advice(values, Rotation(row)));
            [cells.query_selector(is_on) * (x.clone().square() * x - cube)]
        });
        (values, is_on)
    }

    fn synthesize(&self, config: Self::Config, mut rows: impl Layouter<Fr>) -> Result<(), Error> {
        rows.assign_region(String::new, |mut region| {
            let mut x = Fr::from(3);
            for row in 0..=self.0 {
                region.assign_advice(config.0, row, Value::known(x));
                x *= x.square();
            }
            (0..self.0).try_for_each(|row| config.1.enable(&mut region, row))
        })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let log: u32 = std::env::args().nth(1).unwrap_or("10".into()).parse()?;
    let (circuit, params) = (Cubes((1 << log) - 10), ParamsKZG::setup(log, OsRng));
    let key = plonk::keygen_pk(&params, plonk::keygen_vk(&params, &circuit)?, &circuit)?;

    for _ in 0..3 {
        let (began, mut written) = (Instant::now(), Blake2bWrite::init(vec![]));
        let prove = plonk::create_proof::<Kzg, ProverSHPLONK<_>, Challenge255<_>, _, _, _>;
        prove(&params, &key, &[circuit], &[&[]], OsRng, &mut written)?;
        let (proof, time) = (written.finalize(), began.elapsed().as_secs_f64());
        let verify = plonk::verify_proof::<Kzg, VerifierSHPLONK<_>, Challenge255<_>, _, _>;
        let (strategy, read) = (
            SingleStrategy::new(&params),
            &mut Blake2bRead::init(&proof[..]),
        );
        let is_valid = verify(&params, key.get_vk(), strategy, &[&[]], read).is_ok();
        println!("{time:.4} s, accepted: {is_valid}");
    }
    Ok(())
}
