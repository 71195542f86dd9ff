use std::ptr;

use crate::elements::written_by;
use crate::{ffi, Options, Point, Result, Scalar};

/// The products `scalars[i] * points[i]`. A list of length one is repeated against the other, so
/// `mul(&[generator], &powers, ..)` makes a setup.
pub fn mul<P: Point, S: Scalar<P>>(
    points: &[P],
    scalars: &[S],
    options: &Options,
) -> Result<Vec<P>> {
    // SAFETY: the input describes the slice.
    unsafe { products(&ffi::Input::of(points, P::FORMAT), scalars, None, options) }
}

/// The same, with `plus[i]` added to each.
pub fn mul_plus<P: Point, S: Scalar<P>>(
    points: &[P],
    scalars: &[S],
    plus: &[P],
    options: &Options,
) -> Result<Vec<P>> {
    let points = ffi::Input::of(points, P::FORMAT);
    // SAFETY: the input describes the slice.
    unsafe { products(&points, scalars, Some(plus), options) }
}

/// # Safety
///
/// `points` must describe memory that lasts for the call.
pub(crate) unsafe fn products<P: Point, S: Scalar<P>>(
    points: &ffi::Input,
    scalars: &[S],
    plus: Option<&[P]>,
    options: &Options,
) -> Result<Vec<P>> {
    let group = P::group()?.as_ptr();
    // The library refuses lengths that differ, unless the others are one.
    let lengths = [
        Some(points.count),
        Some(scalars.len()),
        plus.map(<[P]>::len),
    ];
    let count = lengths.into_iter().flatten().find(|&length| length != 1);
    let scalars = ffi::Input::of(scalars, S::FORMAT);
    let plus = plus.map(|plus| ffi::Input::of(plus, P::FORMAT));
    let plus = plus.as_ref().map_or(ptr::null(), ptr::from_ref);
    options.in_c(|options| {
        written_by(count.unwrap_or(1), |products, error| {
            ffi::warpmsm_mul_plus(group, points, &scalars, plus, options, products, error)
        })
    })
}
