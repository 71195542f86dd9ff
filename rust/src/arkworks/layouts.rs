//! How arkworks' own types lie in memory. Any curve may try, and `group_of` finds whether warpmsm
//! has it.

use std::ffi::CStr;

use super::ark_ec::short_weierstrass::{self as weierstrass, SWCurveConfig};
use super::ark_ec::twisted_edwards::{self as edwards, TECurveConfig};
use super::ark_ec::AffineRepr;
use super::ark_ff::{BigInt, Field, Fp, MontBackend, MontConfig};
use crate::identify::{group_of, Sample};
use crate::{FieldElement, Point, Result, Scalar};

type Montgomery<M, const N: usize> = Fp<MontBackend<M, N>, N>;

/// `$affine` is the affine point of the same curve.
macro_rules! point {
    ($config:ident, $type:ty, $affine:ty, $format:expr) => {
        // SAFETY: `group_of` asserts the layout, and any coordinates below the prime are valid.
        unsafe impl<C, M, const N: usize> Point for $type
        where
            C: $config<ScalarField = Montgomery<M, N>>,
            M: MontConfig<N>,
        {
            const FORMAT: &'static CStr = $format;

            fn group() -> Result<&'static CStr> {
                group_of::<Self, Self, _>(|| Sample {
                    generator: <$affine>::generator().into(),
                    minus_generator: (-<$affine>::generator()).into(),
                    identity: <$affine as AffineRepr>::zero().into(),
                    minus_one: -Montgomery::<M, N>::ONE,
                })
            }
        }

        // SAFETY: `group_of` asserts the layout.
        unsafe impl<C, M, const N: usize> Scalar<$type> for Montgomery<M, N>
        where
            C: $config<ScalarField = Self>,
            M: MontConfig<N>,
        {
            const FORMAT: &'static CStr = c"montgomery";
        }

        // SAFETY: it is only its words, and any that are below the order are valid.
        unsafe impl<C, M, const N: usize> FieldElement<$type> for Montgomery<M, N>
        where
            C: $config<ScalarField = Self>,
            M: MontConfig<N>,
        {
        }

        // SAFETY: it is only its words, from the lowest, and has as many as the field's elements.
        unsafe impl<C, M, const N: usize> Scalar<$type> for BigInt<N>
        where
            C: $config<ScalarField = Montgomery<M, N>>,
            M: MontConfig<N>,
        {
            const FORMAT: &'static CStr = c"raw";
        }
    };
}

// In arkworks 0.6 a curve chooses whether infinity has a flag.
point!(
    SWCurveConfig,
    weierstrass::Affine<C>,
    weierstrass::Affine<C>,
    if size_of::<Self>() == 2 * size_of::<C::BaseField>() {
        c"montgomery"
    } else {
        c"arkworks_0_5"
    }
);
point!(
    SWCurveConfig,
    weierstrass::Projective<C>,
    weierstrass::Affine<C>,
    c"jacobian"
);
point!(
    TECurveConfig,
    edwards::Affine<C>,
    edwards::Affine<C>,
    c"montgomery"
);
