//! halo2curves' points, and replacements for its `msm_best` and `best_fft`.

use std::ffi::CStr;

use halo2curves::ff::Field;
use halo2curves::fft::FftGroup;
use halo2curves::group::prime::PrimeCurveAffine;
use halo2curves::{bls12381, bn256, grumpkin, pasta, secp256k1, CurveAffine};

use crate::group013::{try_fft, try_msm};
use crate::identify::{group_of, Sample};
use crate::{FieldElement, Point, Result, Scalar};

macro_rules! curves {
    ($($affine:ty: $scalar:ty),*) => {
        $(
            // SAFETY: `group_of` asserts the layout, and any pair of coordinates is valid.
            unsafe impl Point for $affine {
                const FORMAT: &'static CStr = c"montgomery";

                fn group() -> Result<&'static CStr> {
                    group_of::<Self, Self, _>(|| {
                        let generator = <Self as PrimeCurveAffine>::generator();
                        Sample {
                            generator,
                            minus_generator: -generator,
                            identity: <Self as PrimeCurveAffine>::identity(),
                            minus_one: -<$scalar>::ONE,
                        }
                    })
                }
            }

            // SAFETY: `group_of` asserts the layout.
            unsafe impl Scalar<$affine> for $scalar {
                const FORMAT: &'static CStr = c"montgomery";
            }

            // SAFETY: it is only its words, and any that are below the order are valid.
            unsafe impl FieldElement<$affine> for $scalar {}
        )*
    };
}

curves!(
    bn256::G1Affine: bn256::Fr,
    bn256::G2Affine: bn256::Fr,
    bls12381::G1Affine: bls12381::Fr,
    bls12381::G2Affine: bls12381::Fr,
    grumpkin::G1Affine: grumpkin::Fr,
    pasta::PallasAffine: pasta::Fq,
    pasta::VestaAffine: pasta::Fp,
    secp256k1::Secp256k1Affine: secp256k1::Fq
);

/// Takes the place of `halo2curves::msm::msm_best`, which still does tiny MSMs, those on curves that
/// warpmsm does not have, and those that it refuses as bad input. See [`crate::prover`] for where it runs.
///
/// # Panics
///
/// If the lengths differ, as the original does, or if warpmsm itself fails.
pub fn msm_best<C: CurveAffine>(coeffs: &[C::Scalar], bases: &[C]) -> C::Curve {
    try_msm(coeffs, bases).unwrap_or_else(|| halo2curves::msm::msm_best(coeffs, bases))
}

/// Takes the place of `halo2curves::fft::best_fft`, which still does tiny transforms, those over
/// points or in fields that warpmsm does not have, and those whose root has the wrong order.
///
/// # Panics
///
/// If the length is not `2^log_n`, as the original does, or if warpmsm itself fails.
pub fn best_fft<S: Field, G: FftGroup<S>>(a: &mut [G], omega: S, log_n: u32) {
    if !try_fft(a, omega, log_n) {
        halo2curves::fft::best_fft(a, omega, log_n);
    }
}
