//! mcl's MSM, which has one thread. Its elements are in Montgomery form, and its points have a z.

use std::ffi::{c_char, CStr};
use std::slice::{from_raw_parts, from_raw_parts_mut};
use std::sync::Mutex;

use mcl_rust::{init, CurveType, Fp, Fr, G1, G2};

/// Each element takes this many words in mcl, whatever the curve.
const WORDS: usize = size_of::<Fp>() / 8;

/// The points as mcl's structs would hold them.
static POINTS: Mutex<Vec<[u64; WORDS]>> = Mutex::new(Vec::new());

/// The curve, the elements in a coordinate, and the words in an element.
unsafe fn shape(group: *const c_char) -> (CurveType, usize, usize) {
    match CStr::from_ptr(group).to_bytes() {
        b"bls12_381_g1" => (CurveType::BLS12_381, 1, 6),
        b"bls12_377_g1" => (CurveType::BLS12_377, 1, 6),
        b"bn254_g1" => (CurveType::SNARK, 1, 4),
        b"bn254_g2" => (CurveType::SNARK, 2, 4),
        _ => panic!("the benchmark has a new group"),
    }
}

#[no_mangle]
unsafe extern "C" fn mcl_prepare(group: *const c_char, points: *const u64, count: usize) {
    let (curve, degree, words) = shape(group);
    assert!(init(curve));
    let z = [Fp::from_int(1), Fp::zero()].map(|part| std::mem::transmute::<Fp, [u64; WORDS]>(part));
    let mut elements = POINTS.lock().unwrap();
    elements.clear();
    for point in from_raw_parts(points, count * 2 * degree * words).chunks(2 * degree * words) {
        for element in point.chunks(words) {
            elements.push(std::array::from_fn(|i| *element.get(i).unwrap_or(&0)));
        }
        elements.extend(&z[..degree]);
    }
}

#[no_mangle]
unsafe extern "C" fn mcl_msm(
    group: *const c_char,
    _points: *const u64,
    scalars: *const Fr,
    count: usize,
    threads: usize,
    sum: *mut u64,
) -> bool {
    if threads > 1 {
        return false;
    }
    let (_, degree, words) = shape(group);
    let (points, scalars) = (POINTS.lock().unwrap(), from_raw_parts(scalars, count));
    let mut affine = [[0u64; WORDS]; 6];
    if degree == 1 {
        let mut total = G1::zero();
        G1::mul_vec(
            &mut total,
            from_raw_parts(points.as_ptr().cast(), count),
            scalars,
        );
        G1::normalize(&mut *affine.as_mut_ptr().cast(), &total);
    } else {
        let mut total = G2::zero();
        G2::mul_vec(
            &mut total,
            from_raw_parts(points.as_ptr().cast(), count),
            scalars,
        );
        G2::normalize(&mut *affine.as_mut_ptr().cast(), &total);
    }
    let sum = from_raw_parts_mut(sum, 2 * degree * words);
    for (place, element) in sum.chunks_mut(words).zip(affine) {
        place.copy_from_slice(&element[..words]);
    }
    true
}
