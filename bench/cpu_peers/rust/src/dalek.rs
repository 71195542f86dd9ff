//! curve25519-dalek's variable-time MSM, on points that it has decoded beforehand.

use std::slice::from_raw_parts;
use std::sync::Mutex;

use curve25519_dalek::edwards::{CompressedEdwardsY, EdwardsPoint};
use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::Scalar;

static TERMS: Mutex<(Vec<Scalar>, Vec<EdwardsPoint>)> = Mutex::new((vec![], vec![]));

#[no_mangle]
unsafe extern "C" fn dalek_prepare(
    points: *const [u8; 32],
    scalars: *const [u8; 32],
    count: usize,
) {
    let scalars = from_raw_parts(scalars, count).iter();
    let points = from_raw_parts(points, count).iter();
    *TERMS.lock().unwrap() = (
        scalars
            .map(|bytes| Scalar::from_bytes_mod_order(*bytes))
            .collect(),
        points
            .map(|bytes| CompressedEdwardsY(*bytes).decompress().unwrap())
            .collect(),
    );
}

#[no_mangle]
unsafe extern "C" fn dalek_msm(sum: *mut [u8; 32]) {
    let (scalars, points) = &*TERMS.lock().unwrap();
    *sum = EdwardsPoint::vartime_multiscalar_mul(scalars, points)
        .compress()
        .0;
}
