//! Commits to a polynomial and opens it with ark-poly-commit: `kzg LOG2_OF_THE_COEFFICIENTS`.

use std::time::Instant;

use ark_bn254::{Bn254, Fr};
use ark_poly::univariate::DensePolynomial;
use ark_poly::{DenseUVPolynomial, Polynomial};
use ark_poly_commit::kzg10::{Powers, VerifierKey, KZG10};

type Kzg = KZG10<Bn254, DensePolynomial<Fr>>;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let log: u32 = std::env::args().nth(1).unwrap_or("10".into()).parse()?;
    let (degree, rng) = ((1 << log) - 1, &mut ark_std::test_rng());
    let setup = Kzg::setup(degree, false, rng)?;
    let verifier_key = VerifierKey {
        g: setup.powers_of_g[0],
        gamma_g: setup.powers_of_gamma_g[&0],
        h: setup.h,
        beta_h: setup.beta_h,
        prepared_h: setup.prepared_h,
        prepared_beta_h: setup.prepared_beta_h,
    };
    let powers = Powers::<Bn254> {
        powers_of_g: setup.powers_of_g.into(),
        powers_of_gamma_g: setup.powers_of_gamma_g.into_values().collect(),
    };
    let (polynomial, point) = (DensePolynomial::rand(degree, rng), Fr::from(7));

    for _ in 0..3 {
        let start = Instant::now();
        let (commitment, blinding) = Kzg::commit(&powers, &polynomial, None, None)?;
        let proof = Kzg::open(&powers, &polynomial, point, &blinding)?;
        let time = start.elapsed().as_secs_f64();
        let value = polynomial.evaluate(&point);
        let is_valid = Kzg::check(&verifier_key, &commitment, point, value, &proof)?;
        println!("{time:.4} s, accepted: {is_valid}");
    }
    Ok(())
}
