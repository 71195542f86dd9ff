//! The MSMs of arkworks and blst behind the signature that compare.cpp declares.

mod dalek;
mod mcl;

use std::ffi::{c_char, c_void, CStr};
use std::slice::from_raw_parts;
use std::sync::Mutex;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, VariableBaseMSM};
use blst::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

unsafe fn arkworks<C: SWCurveConfig>(
    points: *const c_void,
    scalars: *const c_void,
    count: usize,
    threads: usize,
    sum: *mut c_void,
) {
    static POOL: Mutex<Option<ThreadPool>> = Mutex::new(None);
    let mut pool = POOL.lock().unwrap();
    pool.take_if(|pool| pool.current_num_threads() != threads);
    let pool = pool.get_or_insert_with(|| {
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    });

    let points = from_raw_parts(points.cast::<Affine<C>>(), count);
    let scalars = from_raw_parts(scalars.cast::<C::ScalarField>(), count);
    *sum.cast() = pool.install(|| Projective::msm_unchecked(points, scalars).into_affine());
}

#[no_mangle]
unsafe extern "C" fn arkworks_msm(
    group: *const c_char,
    points: *const c_void,
    scalars: *const c_void,
    count: usize,
    threads: usize,
    sum: *mut c_void,
) -> bool {
    let msm = match CStr::from_ptr(group).to_bytes() {
        b"bls12_381_g1" => arkworks::<ark_bls12_381::g1::Config>,
        b"bls12_377_g1" => arkworks::<ark_bls12_377::g1::Config>,
        b"bn254_g1" => arkworks::<ark_bn254::g1::Config>,
        b"bn254_g2" => arkworks::<ark_bn254::g2::Config>,
        _ => return false,
    };
    msm(points, scalars, count, threads, sum);
    true
}

/// With more than one thread, blst uses every core.
#[no_mangle]
unsafe extern "C" fn blst_msm(
    group: *const c_char,
    points: *const blst_p1_affine,
    scalars: *const u8,
    count: usize,
    threads: usize,
    sum: *mut blst_p1_affine,
) -> bool {
    if CStr::from_ptr(group) != c"bls12_381_g1" {
        return false;
    }
    let mut total = blst_p1::default();
    if threads > 1 {
        total = from_raw_parts(points, count).mult(from_raw_parts(scalars, 32 * count), 255);
    } else {
        let mut scratch = vec![0; blst_p1s_mult_pippenger_scratch_sizeof(count) / 8];
        let (points, scalars) = ([points, std::ptr::null()], [scalars, std::ptr::null()]);
        blst_p1s_mult_pippenger(
            &mut total,
            points.as_ptr(),
            count,
            scalars.as_ptr(),
            255,
            scratch.as_mut_ptr(),
        );
    }
    blst_p1_to_affine(sum, &total);
    true
}

#[no_mangle]
unsafe extern "C" fn blst_many_by_one(
    points: *const blst_p1_affine,
    scalar: *const u8,
    count: usize,
    products: *mut blst_p1,
) {
    for i in 0..count {
        let mut point = blst_p1::default();
        blst_p1_from_affine(&mut point, points.add(i));
        blst_p1_mult(products.add(i), &point, scalar, 255);
    }
}

#[no_mangle]
unsafe extern "C" fn blst_make_affine(
    points: *const blst_p1,
    count: usize,
    affine: *mut blst_p1_affine,
) {
    blst_p1s_to_affine(affine, [points, std::ptr::null()].as_ptr(), count);
}
