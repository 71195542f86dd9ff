//! halo2curves' points, and a replacement for its `msm_best`.

use std::any::{Any, TypeId};
use std::ffi::CStr;
use std::slice;

use halo2curves::ff::Field;
use halo2curves::group::prime::PrimeCurveAffine;
use halo2curves::{bls12381, bn256, grumpkin, pasta, secp256k1, CurveAffine};

use crate::identify::{group_of, Sample};
use crate::{prover, Point, Result, Scalar};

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
        )*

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
