//! The generic adapter, on the curves of several crates. Each version's file includes this.

use std::iter::successors;

use super::adapter;
use super::group::ff::{Field, PrimeField};
use super::group::prime::PrimeCurveAffine;
use super::group::{Curve, Group};
use crate::options;
use warpmsm::io::PointSet;

pub fn terms<C: PrimeCurveAffine>() -> (Vec<C::Scalar>, Vec<C>, C::Curve) {
    let point = |log: u64| (C::generator() * C::Scalar::from(log % 7)).to_affine();
    let points: Vec<C> = (0..40).map(point).collect();
    let scalars: Vec<_> = (0..40).map(|k| C::Scalar::from(5).pow([k << 9])).collect();
    let sum = points.iter().zip(&scalars).map(|(p, s)| *p * s).sum();
    (scalars, points, sum)
}

/// `format` is that of the type's own `to_bytes`.
pub fn agrees<C: PrimeCurveAffine>(format: &str) {
    let (scalars, points, sum) = terms::<C>();
    assert_eq!(adapter::try_msm(&scalars, &points), Some(sum));
    assert_eq!(adapter::try_msm(&scalars[..3], &points[..3]), None);
    assert_eq!(adapter::try_msm(&scalars[1..], &points), None);
    let resident = adapter::with_resident(&points, &options(), || {
        adapter::try_msm(&scalars[1..], &points[1..])
    });
    assert_eq!(resident, Ok(Some(sum)));
    assert_eq!(
        adapter::msm(&points, &scalars, &options()),
        Ok(sum.to_affine())
    );

    // The identity must be one that the curve's own formulas can add.
    let none = adapter::try_msm(&[C::Scalar::ZERO; 40], &points).unwrap();
    assert_eq!(
        (none + C::Curve::generator())
            .to_affine()
            .to_bytes()
            .as_ref(),
        C::generator().to_bytes().as_ref()
    );

    let logs: Vec<_> = (0..7).map(C::Scalar::from).collect();
    let products = adapter::mul(&[C::generator()], &logs, &options());
    assert_eq!(products.unwrap(), points[..7]);
    let encode = |point: &C| point.to_bytes().as_ref().to_vec();
    let bytes: Vec<u8> = points.iter().flat_map(encode).collect();
    let decoded = adapter::decode(&PointSet::new(&bytes, format).unwrap(), &options());
    assert_eq!(decoded, Ok(points));
}

/// The values must be those of the definition.
pub fn transforms<F: PrimeField>() {
    let root = (8..F::S).fold(F::ROOT_OF_UNITY, |root, _| root.square());
    let powers = |base: F| successors(Some(F::ONE), move |power| Some(*power * base)).take(256);
    let coefficients: Vec<F> = powers(F::DELTA).collect();
    let at = |x: F| coefficients.iter().zip(powers(x)).map(|(c, x)| x * c).sum();

    let mut values = coefficients.clone();
    assert!(!adapter::try_fft(&mut values, root.square(), 8));
    assert!(!adapter::try_fft(&mut values, root, 9));
    assert!(!adapter::try_fft(&mut [[0u64; 4]; 256], root, 8));
    assert!(adapter::try_fft(&mut values, root, 8));
    assert_eq!(values, powers(root).map(at).collect::<Vec<F>>());
}
