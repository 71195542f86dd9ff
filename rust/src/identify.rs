//! Finds which group a Rust type holds, and asserts its layout, which Rust does not promise.

use std::any::{type_name, TypeId};
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::slice;
use std::sync::{Mutex, PoisonError};

use crate::bases::msm_in;
use crate::error::check;
use crate::{ffi, Error, Options, Point, Result, Scalar};

/// Values as the type's own library makes them.
pub struct Sample<P, S> {
    pub generator: P,
    pub minus_generator: P,
    pub identity: P,
    pub minus_one: S,
}

/// The group in which warpmsm reads the sample rightly. Its sum comes out right only if the curve,
/// the order and every field's place all agree. `Known` is the type as its user knows it.
pub fn group_of<P: Point + PartialEq, Known, S: Scalar<P>>(
    sample: impl FnOnce() -> Sample<P, S>,
) -> Result<&'static CStr> {
    static KNOWN: Mutex<BTreeMap<TypeId, Result<&CStr>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = known.entry(TypeId::of::<P>());
    entry
        .or_insert_with(|| search(&sample(), type_name::<Known>()))
        .clone()
}

fn search<P: Point + PartialEq, S: Scalar<P>>(
    sample: &Sample<P, S>,
    name: &str,
) -> Result<&'static CStr> {
    let found = ffi::list(ffi::warpmsm_group).find(|group| fits(group, sample));
    found.ok_or_else(|| {
        let built: Vec<_> = ffi::list(ffi::warpmsm_group).map(ffi::text).collect();
        Error::bad_input(format!(
            "{name} is not laid out as a point of any group of this warpmsm, which has {}",
            built.join(", ")
        ))
    })
}

fn fits<P: Point + PartialEq, S: Scalar<P>>(group: &CStr, sample: &Sample<P, S>) -> bool {
    let mut bytes = 0;
    // SAFETY: the names are C strings, and `bytes` is room for the answer.
    let has_format = check(|error| unsafe {
        ffi::warpmsm_point_bytes(group.as_ptr(), P::FORMAT.as_ptr(), &mut bytes, error)
    });
    // The library refuses a stride that is shorter than a scalar, except 0, which means packed.
    if has_format.is_err() || bytes != size_of::<P>() || size_of::<S>() == 0 {
        return false;
    }
    let options = Options::default().device("cpu");
    let pairs = [
        (sample.generator, sample.minus_generator),
        (sample.identity, sample.identity),
    ];
    pairs.iter().all(|(point, negative)| {
        // SAFETY: the sizes agree, and a sum is written only once the generator has decoded.
        let sum = unsafe {
            msm_in(
                group,
                &[*point],
                slice::from_ref(&sample.minus_one),
                &options,
            )
        };
        sum.is_ok_and(|sum| sum == *negative)
    })
}

/// A group whose scalars are `F` in Montgomery form. The transform of size two, whose root is -1,
/// must take the coefficients to the values.
#[cfg(any(feature = "group013", feature = "group014"))]
pub fn field_of<F: Copy + PartialEq + 'static>(
    minus_one: F,
    coefficients: [F; 2],
    values: [F; 2],
) -> Option<&'static CStr> {
    let fits = |group: &&CStr| {
        let (options, mut row) = (Options::default().device("cpu"), coefficients);
        // SAFETY: the library refuses a root that is shorter than a scalar, and no scalar has under 32
        // bytes. Values are written only once the root has been read as -1, so `F` is only its words.
        let domain = (size_of::<F>() == 32).then(|| unsafe {
            crate::Domain::in_group(group, c"montgomery", 2, Some(minus_one), &options)
        });
        let transform =
            |domain: crate::Domain<F>| domain.ntt_in_place(&mut row, &Default::default());
        domain.is_some_and(|domain| domain.and_then(transform).is_ok()) && row == values
    };
    static KNOWN: Mutex<BTreeMap<TypeId, Option<&CStr>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = known.entry(TypeId::of::<F>());
    *entry.or_insert_with(|| ffi::list(ffi::warpmsm_group).find(fits))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A point of BN254's G1.
    #[derive(Clone, Copy, PartialEq)]
    #[repr(C)]
    struct Raw([u64; 4], [u64; 4]);

    // SAFETY: it is x and then y.
    unsafe impl Point for Raw {
        const FORMAT: &'static CStr = c"raw";

        fn group() -> Result<&'static CStr> {
            Ok(c"bn254_g1")
        }
    }

    // SAFETY: it is no scalar, but only `fits` sees it, which must find that out.
    unsafe impl Scalar<Raw> for () {
        const FORMAT: &'static CStr = c"int8";
    }

    fn sample<S>(minus_one: S) -> Sample<Raw, S> {
        let minus_two = [
            0x3c20_8c16_d87c_fd45,
            0x9781_6a91_6871_ca8d,
            0xb850_45b6_8181_585d,
            0x3064_4e72_e131_a029,
        ];
        Sample {
            generator: Raw([1, 0, 0, 0], [2, 0, 0, 0]),
            minus_generator: Raw([1, 0, 0, 0], minus_two),
            identity: Raw([0; 4], [0; 4]),
            minus_one,
        }
    }

    #[test]
    fn a_scalar_of_no_size_is_not_read_from_its_neighbour() {
        #[repr(C)]
        struct Followed(Sample<Raw, ()>, i8);

        assert!(fits(c"bn254_g1", &sample(-1i8)));
        let followed = Followed(sample(()), -1);
        assert!(std::ptr::addr_eq(&followed.0.minus_one, &followed.1));
        assert!(!fits(c"bn254_g1", &followed.0));
    }
}
