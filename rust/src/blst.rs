//! blst's types, whose layout its C header fixes.

use std::ffi::CStr;

use blst::{blst_fr, blst_p1, blst_p1_affine, blst_p2, blst_p2_affine, blst_scalar};

use crate::{Point, Result, Scalar};

macro_rules! points {
    ($($type:ty: $group:literal, $format:literal, $elements:literal;)*) => {$(
        const _: () = assert!(size_of::<$type>() == 48 * $elements);

        // SAFETY: it is that many elements of Fp in Montgomery form, and any bytes are valid.
        unsafe impl Point for $type {
            const FORMAT: &'static CStr = $format;

            fn group() -> Result<&'static CStr> {
                Ok($group)
            }
        }

        // SAFETY: it is 32 little-endian bytes.
        unsafe impl Scalar<$type> for blst_scalar {
            const FORMAT: &'static CStr = c"raw";
        }

        // SAFETY: it is four words in Montgomery form.
        unsafe impl Scalar<$type> for blst_fr {
            const FORMAT: &'static CStr = c"montgomery";
        }
    )*};
}

points! {
    blst_p1_affine: c"bls12_381_g1", c"montgomery", 2;
    blst_p1: c"bls12_381_g1", c"jacobian", 3;
    blst_p2_affine: c"bls12_381_g2", c"montgomery", 4;
    blst_p2: c"bls12_381_g2", c"jacobian", 6;
}
