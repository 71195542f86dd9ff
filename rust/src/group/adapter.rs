//! The adapter for one version of the `group` and `ff` traits.

use std::any::TypeId;
use std::ffi::CStr;
use std::slice;

use super::group::ff::Field;
use super::group::prime::PrimeCurveAffine;
use crate::identify::{field_of, group_of, Sample};
use crate::io::PointSet;
use crate::{prover, Options, Point, Result, Scalar};

/// These two let the crate implement its traits for types that it does not know.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
struct Affine<C>(C);

#[repr(transparent)]
struct Element<F>(F);

// SAFETY: `group_of` asserts the layout, which shows that every byte is a coordinate or the flag.
unsafe impl<C: PrimeCurveAffine> Point for Affine<C> {
    // Coordinates fill multiples of 16 bytes, so a further word is a flag for infinity.
    const FORMAT: &'static CStr = if size_of::<C>() % 16 == 8 {
        c"arkworks_0_5"
    } else {
        c"montgomery"
    };

    fn group() -> Result<&'static CStr> {
        group_of::<Self, C, _>(|| Sample {
            generator: Self(C::generator()),
            minus_generator: Self(-C::generator()),
            identity: Self(C::identity()),
            minus_one: Element(-C::Scalar::ONE),
        })
    }
}

// SAFETY: `group_of` asserts the layout.
unsafe impl<C: PrimeCurveAffine> Scalar<Affine<C>> for Element<C::Scalar> {
    const FORMAT: &'static CStr = c"montgomery";
}

impl<C: PrimeCurveAffine> Affine<C> {
    /// Some curves need their own coordinates beside the flag for infinity.
    fn into_stock(self) -> C {
        if self.0.is_identity().into() {
            C::identity()
        } else {
            self.0
        }
    }
}

fn wrap_points<C>(points: &[C]) -> &[Affine<C>] {
    // SAFETY: the wrapper is transparent.
    unsafe { slice::from_raw_parts(points.as_ptr().cast(), points.len()) }
}

fn wrap_scalars<F>(scalars: &[F]) -> &[Element<F>] {
    // SAFETY: the wrapper is transparent.
    unsafe { slice::from_raw_parts(scalars.as_ptr().cast(), scalars.len()) }
}

fn all_into_stock<C: PrimeCurveAffine>(points: Vec<Affine<C>>) -> Vec<C> {
    points.into_iter().map(Affine::into_stock).collect()
}

/// For the first line of a prover's own MSM, as in
/// `if let Some(sum) = try_msm(coeffs, bases) { return sum; }`. See [`prover`] for where it runs.
///
/// It gives `None` for a tiny MSM, for bad input, and for a type that warpmsm cannot read. In the
/// last case [`warnings`](crate::warnings) says why.
///
/// # Panics
///
/// If warpmsm itself fails, as when memory runs out.
pub fn try_msm<C: PrimeCurveAffine>(scalars: &[C::Scalar], points: &[C]) -> Option<C::Curve> {
    let sum = prover::msm(wrap_points(points), wrap_scalars(scalars))?;
    let sum = sum.unwrap_or_else(|error| panic!("warpmsm: {error}"));
    Some(sum.into_stock().to_curve())
}

/// For the first line of a prover's own FFT, as in `if try_fft(a, omega, log_n) { return; }`.
///
/// It changes nothing, and gives `false`, for a tiny transform, for one over points or in a field
/// that warpmsm lacks, and if the length or the root's order is not `2^log_n`.
///
/// # Panics
///
/// If warpmsm itself fails.
pub fn try_fft<F: Field, G: 'static>(values: &mut [G], root: F, log_n: u32) -> bool {
    if TypeId::of::<G>() != TypeId::of::<F>() || 1usize.checked_shl(log_n) != Some(values.len()) {
        return false;
    }
    // SAFETY: the types are one and the same.
    let values = unsafe { slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) };
    let two = F::ONE.double();
    let Some(group) = field_of(-F::ONE, [F::ONE, two], [two + F::ONE, -F::ONE]) else {
        return false;
    };
    // SAFETY: `field_of` has asserted the layout.
    let outcome = unsafe { prover::fft_in(group, c"montgomery", values, root) };
    outcome.is_some_and(|done| done.map_or_else(|error| panic!("warpmsm: {error}"), |()| true))
}

/// Keeps points on their device while `work` runs, where [`try_msm`] recognises any slice of them.
pub fn with_resident<C: PrimeCurveAffine, T>(
    points: &[C],
    options: &Options,
    work: impl FnOnce() -> T,
) -> Result<T> {
    prover::with_resident(wrap_points(points), options, work)
}

/// [`crate::msm`], on these types. One that warpmsm cannot read is an error.
pub fn msm<C: PrimeCurveAffine>(
    points: &[C],
    scalars: &[C::Scalar],
    options: &Options,
) -> Result<C> {
    crate::msm(wrap_points(points), wrap_scalars(scalars), options).map(Affine::into_stock)
}

/// [`crate::mul`], on these types.
pub fn mul<C: PrimeCurveAffine>(
    points: &[C],
    scalars: &[C::Scalar],
    options: &Options,
) -> Result<Vec<C>> {
    crate::mul(wrap_points(points), wrap_scalars(scalars), options).map(all_into_stock)
}

/// [`PointSet::decode`], to these types.
pub fn decode<C: PrimeCurveAffine>(points: &PointSet, options: &Options) -> Result<Vec<C>> {
    points.decode(options).map(all_into_stock)
}
