//! Any curve with the traits of `group` 0.13 and `ff` 0.13, such as those of halo2curves and its
//! forks, of pasta_curves 0.5 and of bls12_381.
//!
//! Its types are read in place. Each is tested at its first use, and serves only if it is laid out
//! as one of warpmsm's groups.

use group013 as group;

#[path = "group/adapter.rs"]
mod adapter;

pub use adapter::{decode, msm, mul, try_fft, try_msm, with_resident};
