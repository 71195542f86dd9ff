//! Any curve with the traits of `group` 0.14 and `ff` 0.14, such as those of pasta_curves 0.6.
//!
//! Its types are read in place. Each is tested at its first use, and serves only if it is laid out
//! as one of warpmsm's groups.
// The adapter's file serves each version.
#![allow(clippy::duplicate_mod)]

use group014 as group;

#[path = "group/adapter.rs"]
mod adapter;

pub use adapter::{decode, msm, mul, try_fft, try_msm, with_resident};
