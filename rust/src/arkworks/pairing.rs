use std::marker::PhantomData;

use super::ark_ec::pairing::{MillerLoopOutput, Pairing, PairingOutput};
use super::{Affine, Group, Offloaded};

/// The pairing `E`, with the MSMs of both its groups in warpmsm. Any prover that is generic over a
/// `Pairing` takes it in place of `E`, and its keys and proofs have the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accelerated<E>(PhantomData<E>);

macro_rules! prepared {
    ($prepared:ident, $group:ident) => {
        /// A point that is ready for the pairing of [`Accelerated`].
        #[derive(Clone, Debug)]
        pub struct $prepared<E: Pairing>(pub E::$prepared);

        impl<E: Pairing> Default for $prepared<E> {
            fn default() -> Self {
                Self(Default::default())
            }
        }

        prepared!($prepared: Group<E::$group>, &Group<E::$group>, Affine<E::$group>, &Affine<E::$group>);
    };
    ($prepared:ident: $($point:ty),*) => {$(
        impl<E: Pairing> From<$point> for $prepared<E> {
            fn from(point: $point) -> Self {
                Self(E::$prepared::from(point.0))
            }
        }
    )*};
}

prepared!(G1Prepared, G1);
prepared!(G2Prepared, G2);

impl<E: Pairing<G1: Offloaded, G2: Offloaded>> Pairing for Accelerated<E> {
    type BaseField = E::BaseField;
    type ScalarField = E::ScalarField;
    type G1 = Group<E::G1>;
    type G1Affine = Affine<E::G1>;
    type G1Prepared = G1Prepared<E>;
    type G2 = Group<E::G2>;
    type G2Affine = Affine<E::G2>;
    type G2Prepared = G2Prepared<E>;
    type TargetField = E::TargetField;

    fn multi_miller_loop(
        a: impl IntoIterator<Item = impl Into<G1Prepared<E>>>,
        b: impl IntoIterator<Item = impl Into<G2Prepared<E>>>,
    ) -> MillerLoopOutput<Self> {
        let a = a.into_iter().map(|point| point.into().0);
        let b = b.into_iter().map(|point| point.into().0);
        MillerLoopOutput(E::multi_miller_loop(a, b).0)
    }

    fn final_exponentiation(output: MillerLoopOutput<Self>) -> Option<PairingOutput<Self>> {
        E::final_exponentiation(MillerLoopOutput(output.0)).map(|result| PairingOutput(result.0))
    }
}
