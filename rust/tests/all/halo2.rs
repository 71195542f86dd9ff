use halo2curves::ff::Field;
use halo2curves::group::Curve;
use halo2curves::{bls12381, bn256, grumpkin, pasta, secp256k1, secp256r1, CurveAffine};
use warpmsm::{Point, Scalar};

use crate::options;

fn terms<C: CurveAffine>() -> (Vec<C::Scalar>, Vec<C>, C::Curve) {
    let point = |log: u64| (C::generator() * C::Scalar::from(log % 7)).to_affine();
    let points: Vec<C> = (0..40).map(point).collect();
    let scalars: Vec<_> = (0..40).map(|k| C::Scalar::from(5).pow([k << 9])).collect();
    let sum = points.iter().zip(&scalars).map(|(p, s)| *p * s).sum();
    (scalars, points, sum)
}

fn agrees<C: CurveAffine<ScalarExt: Scalar<C>> + Point>() {
    let (scalars, points, sum) = terms::<C>();
    assert_eq!(
        warpmsm::msm(&points, &scalars, &options()),
        Ok(sum.to_affine())
    );
    assert_eq!(warpmsm::halo2::msm_best(&scalars, &points), sum);
}

#[test]
fn every_curve_that_both_have() {
    agrees::<bls12381::G1Affine>();
    agrees::<bls12381::G2Affine>();
    agrees::<bn256::G1Affine>();
    agrees::<bn256::G2Affine>();
    agrees::<grumpkin::G1Affine>();
    agrees::<pasta::PallasAffine>();
    agrees::<pasta::VestaAffine>();
    agrees::<secp256k1::Secp256k1Affine>();
}

#[test]
fn other_curves_stay_with_halo2curves() {
    let (scalars, points, sum) = terms::<secp256r1::Secp256r1Affine>();
    assert_eq!(warpmsm::halo2::msm_best(&scalars, &points), sum);
}

#[test]
#[should_panic(expected = "warpmsm: length mismatch")]
fn msm_best_is_warpmsms() {
    let (scalars, points, _) = terms::<pasta::VestaAffine>();
    warpmsm::halo2::msm_best(&scalars[1..], &points);
}
