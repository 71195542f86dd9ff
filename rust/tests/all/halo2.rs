use std::iter::successors;
use std::panic::catch_unwind;

use halo2curves::ff::{Field, PrimeField};
use halo2curves::fft::FftGroup;
use halo2curves::group::Curve;
use halo2curves::{bls12381, bn256, grumpkin, pasta, secp256k1, secp256r1, CurveAffine};
use warpmsm::{Domain, Point, Scalar};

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
fn lengths_that_differ_get_the_stock_panic() {
    let (scalars, points, _) = terms::<bn256::G1Affine>();
    let [ours, stock] = [warpmsm::halo2::msm_best, halo2curves::msm::msm_best].map(|msm| {
        let panic = catch_unwind(|| msm(&scalars[1..], &points)).unwrap_err();
        panic.downcast::<String>().unwrap()
    });
    assert_eq!(ours, stock);
}

/// The point with the least whole x. Where there is a cofactor, it is outside the subgroup.
fn outsider<C: CurveAffine>() -> C {
    let mut xs = successors(Some(C::Base::ONE), |x| Some(*x + C::Base::ONE));
    xs.find_map(|x| {
        let y = (x.cube() + C::b()).sqrt();
        y.and_then(|y| C::from_xy(x, y)).into()
    })
    .unwrap()
}

fn gives_the_stock_sum<C: CurveAffine<ScalarExt: Scalar<C>> + Point>(points: &[C], fault: &str) {
    let (scalars, ..) = terms::<C>();
    let error = warpmsm::msm(points, &scalars, &options()).unwrap_err();
    assert!(error.to_string().contains(fault), "{error}");
    assert_eq!(
        warpmsm::halo2::msm_best(&scalars, points).to_affine(),
        halo2curves::msm::msm_best(&scalars, points).to_affine()
    );
}

#[test]
fn bad_points_get_the_stock_sum() {
    gives_the_stock_sum(&[outsider::<bls12381::G1Affine>(); 40], "subgroup");
    gives_the_stock_sum(&[outsider::<bn256::G2Affine>(); 40], "subgroup");
    let mut off_the_curve = bn256::G1Affine::generator();
    off_the_curve.y = off_the_curve.x;
    gives_the_stock_sum(&[off_the_curve; 40], "not on the curve");
}

#[test]
fn msm_best_is_warpmsms() {
    // warpmsm's sums are affine, and halo2curves' own have any Z.
    let (scalars, points, _) = terms::<bn256::G1Affine>();
    let z = warpmsm::halo2::msm_best(&scalars, &points).z;
    assert_eq!(z, bn256::Fq::ONE);
    assert_ne!(z, halo2curves::msm::msm_best(&scalars, &points).z);
}

fn root_of_order<F: PrimeField>(log: u32) -> F {
    (log..F::S).fold(F::ROOT_OF_UNITY, |root, _| root.square())
}

fn gives_the_stock_transform<F: Field, G: FftGroup<F> + PartialEq>(first: G, root: F, log: u32) {
    let values = successors(Some(first), |value| Some(*value + value + &first));
    let mut stock: Vec<G> = values.take(1 << log).collect();
    let mut ours = stock.clone();
    halo2curves::fft::best_fft(&mut stock, root, log);
    warpmsm::halo2::best_fft(&mut ours, root, log);
    assert!(ours == stock, "2^{log}");
}

fn transforms_agree<P: Point, F: PrimeField + warpmsm::FieldElement<P>>() {
    for log in [6, 8, 11] {
        let root: F = root_of_order(log);
        let powers = successors(Some(F::ONE), |power| Some(*power * F::DELTA));
        let mut stock: Vec<F> = powers.take(1 << log).collect();
        let mut ours = stock.clone();
        halo2curves::fft::best_fft(&mut stock, root, log);
        let domain = Domain::new(1 << log, Some(root), &options()).unwrap();
        domain.ntt_in_place(&mut ours, &Default::default()).unwrap();
        assert!(ours == stock, "2^{log}");

        gives_the_stock_transform(F::DELTA, root, log);
        gives_the_stock_transform(F::DELTA, root.invert().unwrap(), log);
    }
    let outcome = warpmsm::prover::fft(&mut [F::ONE; 256], root_of_order(8));
    assert_eq!(outcome, Some(Ok(())));
}

#[test]
fn best_fft_in_every_field_that_has_the_roots() {
    transforms_agree::<bls12381::G1Affine, bls12381::Fr>();
    transforms_agree::<bn256::G1Affine, bn256::Fr>();
    transforms_agree::<pasta::PallasAffine, pasta::Fq>();
    transforms_agree::<pasta::VestaAffine, pasta::Fp>();
}

#[test]
fn other_transforms_stay_with_halo2curves() {
    let root = root_of_order::<bn256::Fr>;
    gives_the_stock_transform(bn256::G1::generator(), root(2), 2);
    gives_the_stock_transform(bn256::Fr::DELTA, root(7), 8);
    assert!(catch_unwind(|| warpmsm::halo2::best_fft(&mut [root(1); 256], root(8), 9)).is_err());
}
