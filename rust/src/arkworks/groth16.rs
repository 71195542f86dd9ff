use super::ark_ec::pairing::Pairing;
use super::ark_groth16::{Groth16, Proof, ProvingKey, VerifyingKey};
use super::ark_std::rand::Rng;
use super::constraints::{ConstraintSynthesizer, SynthesisError};
use super::{Accelerated, Affine, Offloaded};
use crate::prover::Registration;
use crate::{Options, Point, Result};

/// A proving key of ark-groth16 whose points stay on a device.
pub struct Groth16Key<E: Pairing<G1: Offloaded, G2: Offloaded>> {
    _registrations: [Registration; 5], // Dropped before the key.
    key: ProvingKey<Accelerated<E>>,
}

impl<E: Pairing<G1: Offloaded, G2: Offloaded>> Groth16Key<E> {
    /// Takes a stock key, without copying it on the host. A point outside the subgroup is an
    /// error, and any error [gives the key back](crate::Error::into_key).
    pub fn new(key: ProvingKey<E>, options: &Options) -> Result<Self> {
        let _registrations = match Self::register(&key, options) {
            Ok(registrations) => registrations,
            Err(error) => return Err(error.holding(key)),
        };
        // The lists stay where they were registered.
        let key: ProvingKey<Accelerated<E>> = ProvingKey {
            vk: VerifyingKey {
                alpha_g1: Affine(key.vk.alpha_g1),
                beta_g2: Affine(key.vk.beta_g2),
                gamma_g2: Affine(key.vk.gamma_g2),
                delta_g2: Affine(key.vk.delta_g2),
                gamma_abc_g1: Affine::wrap_vec(key.vk.gamma_abc_g1),
            },
            beta_g1: Affine(key.beta_g1),
            delta_g1: Affine(key.delta_g1),
            a_query: Affine::wrap_vec(key.a_query),
            b_g1_query: Affine::wrap_vec(key.b_g1_query),
            b_g2_query: Affine::wrap_vec(key.b_g2_query),
            h_query: Affine::wrap_vec(key.h_query),
            l_query: Affine::wrap_vec(key.l_query),
        };
        Ok(Self {
            _registrations,
            key,
        })
    }

    fn register(key: &ProvingKey<E>, options: &Options) -> Result<[Registration; 5]> {
        fn list<P: Point>(name: &str, points: &[P], options: &Options) -> Result<Registration> {
            Registration::new(points, options).map_err(|error| error.within(name))
        }
        Ok([
            list("a_query", &key.a_query, options)?,
            list("b_g1_query", &key.b_g1_query, options)?,
            list("b_g2_query", &key.b_g2_query, options)?,
            list("h_query", &key.h_query, options)?,
            list("l_query", &key.l_query, options)?,
        ])
    }

    /// Runs ark-groth16's own prover, and gives the proof that the stock key would.
    pub fn prove(
        &self,
        circuit: impl ConstraintSynthesizer<E::ScalarField>,
        rng: &mut impl Rng,
    ) -> std::result::Result<Proof<E>, SynthesisError> {
        Groth16::<Accelerated<E>>::create_random_proof_with_reduction(circuit, &self.key, rng)
            .map(Self::stock_proof)
    }

    /// For ark-groth16's other functions, such as those that take ark-circom's reduction.
    pub fn key(&self) -> &ProvingKey<Accelerated<E>> {
        &self.key
    }

    /// Turns a proof that was made with [`key`](Self::key) into the stock type.
    pub fn stock_proof(proof: Proof<Accelerated<E>>) -> Proof<E> {
        Proof {
            a: proof.a.0,
            b: proof.b.0,
            c: proof.c.0,
        }
    }
}
