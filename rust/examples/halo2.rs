//! Commits to a polynomial with halo2curves' types, on a key that stays on its device.
//!
//!     cargo run --release --features halo2curves --example halo2 -- [DEVICE]
//!
//! In a project of your own, add `halo2curves@0.10` and that feature.

use halo2curves::bn256::{Fr, G1Affine};
use warpmsm::halo2::msm_best;
use warpmsm::prover::Resident;
use warpmsm::Options;

fn main() -> warpmsm::Result<()> {
    let device = std::env::args().nth(1).unwrap_or("auto".into());
    let key = (1..=256).map(|k| G1Affine::from(G1Affine::generator() * Fr::from(k)));
    let key = Resident::new(key.collect(), &Options::default().device(&device))?;

    let coefficients: Vec<Fr> = (0..200).map(|k| -Fr::from(k)).collect();
    let commitment = msm_best(&coefficients, &key[..200]);
    assert_eq!(
        commitment,
        halo2curves::msm::msm_best(&coefficients, &key[..200])
    );
    println!("warpmsm agrees with halo2curves.");
    Ok(())
}
