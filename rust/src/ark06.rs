//! arkworks 0.6. Its affine and projective points, field elements and `BigInt`s go into every call
//! as they are. [`Accelerated`] puts a whole prover on warpmsm.
// The files of arkworks/ serve each version.
#![allow(clippy::duplicate_mod)]

use {::ark_ec, ::ark_ff, ::ark_serialize, ::ark_std};
#[cfg(feature = "ark06-groth16")]
use {::ark_groth16, ark_relations::gr1cs as constraints};
#[cfg(feature = "ark06-kzg")]
use {::ark_poly, ::ark_poly_commit};

/// Keeps the items of a trait that arkworks 0.6 added.
macro_rules! since_0_6 {
    ($($item:tt)*) => { $($item)* };
}

#[cfg(feature = "ark06-groth16")]
#[path = "arkworks/groth16.rs"]
mod groth16;
#[path = "arkworks/groups.rs"]
mod groups;
#[cfg(feature = "ark06-kzg")]
#[path = "arkworks/kzg.rs"]
mod kzg;
#[path = "arkworks/layouts.rs"]
mod layouts;
#[path = "arkworks/operators.rs"]
mod operators;
#[path = "arkworks/pairing.rs"]
mod pairing;

#[cfg(feature = "ark06-groth16")]
pub use groth16::Groth16Key;
pub use groups::{Affine, Group, Offloaded};
#[cfg(feature = "ark06-kzg")]
pub use kzg::KzgKey;
pub use pairing::{Accelerated, G1Prepared, G2Prepared};
