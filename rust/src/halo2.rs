//! halo2curves' points, and replacements for its `msm_best` and `best_fft`.

use std::any::{Any, TypeId};
use std::ffi::CStr;
use std::slice;

use halo2curves::ff::Field;
use halo2curves::fft::FftGroup;
use halo2curves::group::prime::PrimeCurveAffine;
use halo2curves::{bls12381, bn256, grumpkin, pasta, secp256k1, CurveAffine};

use crate::identify::{group_of, Sample};
use crate::{prover, FieldElement, Point, Result, Scalar};

macro_rules! curves {
    ($($affine:ty: $scalar:ty),*) => {
        $(
            // SAFETY: `group_of` asserts the layout, and any pair of coordinates is valid.
            unsafe impl Point for $affine {
                const FORMAT: &'static CStr = c"montgomery";

                fn group() -> Result<&'static CStr> {
                    group_of(|| {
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

        fn in_any_field<S: Field, G: 'static>(values: &mut [G], root: S) -> Option<Result<()>> {
            None$(.or_else(|| in_field::<$affine, $scalar, S, G>(values, root)))*
        }

        fn on_any_curve<C: CurveAffine>(scalars: &[C::Scalar], points: &[C]) -> Option<Result<C>> {
            None$(.or_else(|| on_curve::<$affine, $scalar, C>(scalars, points)))*
        }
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
/// warpmsm does not have, and those that it refuses as bad input. See [`prover`] for where it runs.
///
/// # Panics
///
/// If the lengths differ, as the original does, or if warpmsm itself fails.
pub fn msm_best<C: CurveAffine>(coeffs: &[C::Scalar], bases: &[C]) -> C::Curve {
    match on_any_curve(coeffs, bases) {
        Some(sum) => sum
            .unwrap_or_else(|error| panic!("warpmsm: {error}"))
            .to_curve(),
        None => halo2curves::msm::msm_best(coeffs, bases),
    }
}

/// Takes the place of `halo2curves::fft::best_fft`, which still does tiny transforms, those over
/// points or in fields that warpmsm does not have, and those whose root has the wrong order.
///
/// # Panics
///
/// If the length is not `2^log_n`, as the original does, or if warpmsm itself fails.
pub fn best_fft<S: Field, G: FftGroup<S>>(a: &mut [G], omega: S, log_n: u32) {
    let has_its_length = 1usize.checked_shl(log_n) == Some(a.len());
    match has_its_length.then(|| in_any_field(a, omega)).flatten() {
        Some(outcome) => outcome.unwrap_or_else(|error| panic!("warpmsm: {error}")),
        None => halo2curves::fft::best_fft(a, omega, log_n),
    }
}

/// Gives `None` unless `S` and `G` are both `F`.
fn in_field<P: Point, F: FieldElement<P> + 'static, S: Field, G: 'static>(
    values: &mut [G],
    root: S,
) -> Option<Result<()>> {
    let root: F = *(&root as &dyn Any).downcast_ref()?;
    if TypeId::of::<G>() != TypeId::of::<F>() {
        return None;
    }
    // SAFETY: the types are one and the same.
    let values = unsafe { slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) };
    prover::fft(values, root)
}

/// Gives `None` unless `C` is `P`.
fn on_curve<P: Point, S: Scalar<P> + 'static, C: CurveAffine>(
    scalars: &[C::Scalar],
    points: &[C],
) -> Option<Result<C>> {
    let sum = prover::msm(same_type::<C, P>(points)?, same_type::<_, S>(scalars)?)?;
    (&sum as &dyn Any).downcast_ref().cloned()
}

fn same_type<A: 'static, B: 'static>(items: &[A]) -> Option<&[B]> {
    // SAFETY: the types are one and the same.
    let cast = || unsafe { slice::from_raw_parts(items.as_ptr().cast(), items.len()) };
    (TypeId::of::<A>() == TypeId::of::<B>()).then(cast)
}
