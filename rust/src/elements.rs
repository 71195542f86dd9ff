//! What the library needs to know of the types whose slices it reads.

use std::ffi::CStr;
use std::mem::MaybeUninit;

use crate::error::check;
use crate::{ffi, Result};

/// A point that warpmsm reads and writes in place. The crate's features implement it.
///
/// # Safety
///
/// If `group` succeeds, a value is exactly one point of that group in `FORMAT`, and any such point
/// is a valid value.
pub unsafe trait Point: Copy + Send + Sync + 'static {
    /// The name of one of warpmsm's point formats.
    const FORMAT: &'static CStr;

    /// The name of its group, or an error if the library has no such group in this layout.
    fn group() -> Result<&'static CStr>;
}

/// A scalar for points of the type `P`: an element of their scalar field, or a machine integer.
///
/// # Safety
///
/// A value is one scalar in `FORMAT`, and cannot change while it is borrowed.
pub unsafe trait Scalar<P: Point>: Sync {
    /// The name of one of warpmsm's scalar formats.
    const FORMAT: &'static CStr;
}

/// An element of the scalar field of `P`, which a transform may overwrite.
///
/// # Safety
///
/// `FORMAT` is `montgomery` or `raw`, and any scalar below the order in it is a valid value.
pub unsafe trait FieldElement<P: Point>: Scalar<P> + Copy {}

/// An integer that picks a base.
///
/// # Safety
///
/// As for [`Scalar`].
pub unsafe trait Index: Copy + Sync {
    /// The name of a scalar format from `uint8` to `int64`.
    const FORMAT: &'static CStr;
}

macro_rules! integers {
    ($($type:ty = $format:literal),* ; $($wide:ty = $wide_format:literal),*) => {
        $(
            // SAFETY: the format is that of the machine's own integer.
            unsafe impl Index for $type {
                const FORMAT: &'static CStr = $format;
            }
        )*
        integers!($($type = $format,)* $($wide = $wide_format),*);
    };
    ($($type:ty = $format:literal),*) => {$(
        // SAFETY: the format is that of the machine's own integer.
        unsafe impl<P: Point> Scalar<P> for $type {
            const FORMAT: &'static CStr = $format;
        }
    )*};
}

const _: () = assert!(size_of::<usize>() == 8 && cfg!(target_endian = "little"));

integers!(
    u8 = c"uint8", u16 = c"uint16", u32 = c"uint32", u64 = c"uint64", usize = c"uint64",
    i8 = c"int8", i16 = c"int16", i32 = c"int32", i64 = c"int64";
    bool = c"uint8", u128 = c"uint128", i128 = c"int128"
);

/// Gives the points that a call of the C interface writes.
///
/// # Safety
///
/// If `call` succeeds, it must have written `count` points of the group of `P`.
pub(crate) unsafe fn written_by<P: Point>(
    count: usize,
    call: impl FnOnce(&ffi::Output, *mut ffi::Message) -> ffi::Status,
) -> Result<Vec<P>> {
    written(count, P::FORMAT, call)
}

/// # Safety
///
/// If `call` succeeds, it must have written `count` valid values, which are in that format.
pub(crate) unsafe fn written<T: Copy>(
    count: usize,
    format: &'static CStr,
    call: impl FnOnce(&ffi::Output, *mut ffi::Message) -> ffi::Status,
) -> Result<Vec<T>> {
    let mut room = vec![MaybeUninit::<T>::uninit(); count];
    check(|error| call(&ffi::Output::to(&mut room, format), error))?;
    Ok(room.into_iter().map(|value| value.assume_init()).collect())
}
