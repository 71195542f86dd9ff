//! Multi-scalar multiplication (MSM), the sum Σ sᵢ·Pᵢ, on NVIDIA GPUs or on the CPU.
//!
//! It reads the slices of arkworks, halo2curves and blst where they lie. Name the library that you
//! use as a feature: `ark05`, `ark06`, `halo2curves` or `blst`. For any other curve with the
//! traits of the `group` crate, name `group013` or `group014`.
//!
//! ```
//! # #[cfg(feature = "ark06")] {
//! use ark_bn254::{Fr, G1Affine};
//! use ark_ec::AffineRepr;
//! use warpmsm::{Bases, Options, Terms};
//!
//! let g = G1Affine::generator();
//! let sum = warpmsm::msm(&[g, g], &[Fr::from(3), Fr::from(4)], &Options::default()).unwrap();
//! assert_eq!(sum, g * Fr::from(7));
//!
//! let bases = Bases::new(&[g, sum], &Options::default()).unwrap(); // They stay on their device.
//! assert_eq!(bases.msm(&[0u8, 1]).unwrap(), sum);
//! assert_eq!(bases.msm(Terms::sum_of(&[0u32; 7])).unwrap(), sum);
//! # }
//! ```
//!
//! To speed up a prover that you do not want to change, see [`prover`]. For circom's circuits there
//! is [`Groth16Prover`]. Nothing is constant-time.

mod bases;
mod domain;
mod elements;
mod error;
mod ffi;
mod future;
mod groth16;
#[cfg(any(
    feature = "ark05",
    feature = "ark06",
    feature = "group013",
    feature = "group014"
))]
mod identify;
pub mod io;
mod mul;
mod options;
pub mod prover;
mod scalars;
mod sys;
mod terms;

#[cfg(feature = "ark05")]
pub mod ark05;
#[cfg(feature = "ark06")]
pub mod ark06;
#[cfg(feature = "blst")]
mod blst;
#[cfg(feature = "group013")]
pub mod group013;
#[cfg(feature = "group014")]
pub mod group014;
#[cfg(feature = "halo2curves")]
pub mod halo2;

pub use bases::{msm, Bases};
pub use domain::{Domain, NttOptions, Order};
pub use elements::{FieldElement, Index, Point, Scalar};
pub use error::{Error, ErrorKind, Result};
pub use future::{scope, Future, Scope};
pub use groth16::{Groth16Proof, Groth16Prover};
pub use mul::{mul, mul_plus};
pub use options::Options;
pub use scalars::Scalars;
pub use terms::Terms;

/// The version of the library that is linked, such as `"0.4.0"`.
pub fn version() -> &'static str {
    // SAFETY: it takes nothing, and its string lasts as long as the process.
    unsafe { ffi::lasting(ffi::warpmsm_version()) }.map_or("", ffi::text)
}

/// The GPUs that can be used, as values for [`Options::device`].
pub fn devices() -> Vec<&'static str> {
    ffi::list(ffi::warpmsm_device).map(ffi::text).collect()
}

/// What warpmsm has had to do without, such as a GPU that `"auto"` passed over or a type
/// that a prover's MSMs have, and why.
pub fn warnings() -> Vec<&'static str> {
    let of_library = ffi::list(ffi::warpmsm_warning).map(ffi::text);
    of_library.chain(prover::declined_types()).collect()
}
