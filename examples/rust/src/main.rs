//! Passes arkworks' own slices to warpmsm, with no copy, and compares with arkworks' answer.
//!
//!     WARPMSM_LIBRARY_DIR=PREFIX/lib cargo run -- [DEVICE]

mod ffi;

use std::error::Error;
use std::ffi::{CStr, CString};
use std::mem::offset_of;
use std::ptr;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, VariableBaseMSM};
use ark_std::UniformRand;

const POINT_FORMAT: &CStr = c"arkworks_0_5"; // For arkworks 0.6: "montgomery".

fn input<T>(items: &[T], format: &'static CStr) -> ffi::Input {
    ffi::Input {
        struct_size: size_of::<ffi::Input>(),
        data: items.as_ptr().cast(),
        count: items.len(),
        stride: size_of::<T>(),
        format: format.as_ptr(),
        on_gpu: 0,
    }
}

fn msm<C: SWCurveConfig>(
    group: &CStr,
    device: &CStr,
    points: &[Affine<C>],
    scalars: &[C::ScalarField],
) -> Result<Affine<C>, Box<dyn Error>> {
    // Rust does not promise the order of a struct's fields.
    const { assert!(offset_of!(Affine<C>, x) == 0) };
    const { assert!(offset_of!(Affine<C>, y) == size_of::<C::BaseField>()) };

    let options = ffi::Options {
        struct_size: size_of::<ffi::Options>(),
        device: device.as_ptr(),
        validate: ptr::null(),
        precompute: ptr::null(),
        threads: 0,
        window: 0,
    };
    let mut sum = Affine::<C>::identity();
    let output = ffi::Output {
        struct_size: size_of::<ffi::Output>(),
        data: ptr::from_mut(&mut sum).cast(),
        bytes: size_of_val(&sum),
        format: POINT_FORMAT.as_ptr(),
    };
    let (points, scalars) = (input(points, POINT_FORMAT), input(scalars, c"montgomery"));
    let mut error: ffi::Error = [0; 1024];
    // SAFETY: every pointer outlives the call, and the formats are those of the types.
    match unsafe {
        ffi::warpmsm_msm(
            group.as_ptr(),
            &points,
            &scalars,
            &options,
            &output,
            &mut error,
        )
    } {
        0 => Ok(sum),
        _ => Err(CStr::from_bytes_until_nul(&error)?.to_string_lossy().into()),
    }
}

fn compare<C: SWCurveConfig>(group: &CStr, device: &CStr) -> Result<(), Box<dyn Error>> {
    let random = &mut ark_std::test_rng();
    let step = Projective::<C>::rand(random);
    // The identity, and then multiples of a random point.
    let walk = std::iter::successors(Some(Projective::default()), |point| Some(*point + step));
    let points = Projective::normalize_batch(&walk.take(200).collect::<Vec<_>>());
    let scalars: Vec<_> = points
        .iter()
        .map(|_| C::ScalarField::rand(random))
        .collect();

    for count in [1, points.len()] {
        let (points, scalars) = (&points[..count], &scalars[..count]);
        if msm(group, device, points, scalars)? != Projective::msm_unchecked(points, scalars) {
            return Err(format!("{group:?}: the sums of {count} terms differ").into());
        }
    }
    println!("{}: warpmsm agrees with arkworks", group.to_str()?);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let device = CString::new(std::env::args().nth(1).unwrap_or("auto".into()))?;
    compare::<ark_bn254::g1::Config>(c"bn254_g1", &device)?;
    compare::<ark_bn254::g2::Config>(c"bn254_g2", &device)
}
