//! Commits to one vector in G1 and G2 at once, and to a sparse one, on arkworks' own types.
//!
//!     cargo run --release --features ark06 --example commit -- [DEVICE]
//!
//! In a project of your own, add `ark-bn254@0.6 ark-ec@0.6 ark-std@0.6` and that feature.

use ark_bn254::{Fr, G1Affine, G1Projective, G2Affine, G2Projective};
use ark_ec::VariableBaseMSM;
use ark_std::{test_rng, UniformRand};
use warpmsm::{Bases, Options, Scalars, Terms};

fn random<T: UniformRand>(count: usize) -> Vec<T> {
    let rng = &mut test_rng();
    (0..count).map(|_| T::rand(rng)).collect()
}

fn main() -> warpmsm::Result<()> {
    let device = std::env::args().nth(1).unwrap_or("auto".into());
    let options = Options::default().device(&device);
    let (g1, g2, values): (Vec<G1Affine>, Vec<G2Affine>, Vec<Fr>) =
        (random(200), random(200), random(200));
    let (in_g1, in_g2) = (Bases::new(&g1, &options)?, Bases::new(&g2, &options)?);

    let shared = Scalars::new::<G1Affine>(&values, &options)?;
    let (first, second) = warpmsm::scope(|scope| {
        let futures = (
            scope.submit(&in_g1, &shared)?,
            scope.submit(&in_g2, &shared)?,
        );
        Ok::<_, warpmsm::Error>((futures.0.wait()?, futures.1.wait()?))
    })?;
    assert_eq!(first, G1Projective::msm_unchecked(&g1, &values));
    assert_eq!(second, G2Projective::msm_unchecked(&g2, &values));
    assert_eq!(in_g1.msm(Terms::sum_of(&[7, 150]))?, g1[7] + g1[150]);

    println!("warpmsm agrees with arkworks, on {}.", in_g1.device());
    Ok(())
}
