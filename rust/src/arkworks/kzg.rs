use std::ops::Div;

use super::ark_ec::pairing::Pairing;
use super::ark_poly::DenseUVPolynomial;
use super::ark_poly_commit::kzg10::{Commitment, Powers, Proof, Randomness, KZG10};
use super::ark_poly_commit::Error;
use super::ark_std::rand::RngCore;
use super::{Accelerated, Affine, Offloaded};
use crate::prover::Registration;
use crate::Options;

/// A commitment with the randomness that hides it.
type Committed<E, P> = (Commitment<E>, Randomness<<E as Pairing>::ScalarField, P>);

/// The powers of ark-poly-commit's KZG, kept on a device. Its methods run `KZG10`'s own, and give
/// the stock types.
pub struct KzgKey<E: Pairing> {
    _registration: Registration, // Dropped before the powers.
    powers: Powers<'static, E>,
}

impl<E: Pairing<G1: Offloaded, G2: Offloaded>> KzgKey<E> {
    /// Copies the powers on the host only if they are borrowed. A point outside the subgroup is an
    /// error, and any error [gives the powers back](crate::Error::into_key).
    pub fn new(powers: Powers<'_, E>, options: &Options) -> crate::Result<Self> {
        let powers = Powers::<'static, E> {
            powers_of_g: powers.powers_of_g.into_owned().into(),
            powers_of_gamma_g: powers.powers_of_gamma_g.into_owned().into(),
        };
        match Registration::new(&powers.powers_of_g, options) {
            Ok(_registration) => Ok(Self {
                _registration,
                powers,
            }),
            Err(error) => Err(error.holding(powers)),
        }
    }

    /// As `KZG10::commit`.
    pub fn commit<P>(
        &self,
        polynomial: &P,
        hiding_bound: Option<usize>,
        rng: Option<&mut dyn RngCore>,
    ) -> Result<Committed<E, P>, Error>
    where
        P: DenseUVPolynomial<E::ScalarField, Point = E::ScalarField>,
        for<'a, 'b> &'a P: Div<&'b P, Output = P>,
    {
        let (commitment, randomness) =
            KZG10::<Accelerated<E>, P>::commit(&self.powers(), polynomial, hiding_bound, rng)?;
        Ok((Commitment(commitment.0 .0), randomness))
    }

    /// As `KZG10::open`.
    pub fn open<P>(
        &self,
        polynomial: &P,
        point: E::ScalarField,
        randomness: &Randomness<E::ScalarField, P>,
    ) -> Result<Proof<E>, Error>
    where
        P: DenseUVPolynomial<E::ScalarField, Point = E::ScalarField>,
        for<'a, 'b> &'a P: Div<&'b P, Output = P>,
    {
        let proof =
            KZG10::<Accelerated<E>, P>::open(&self.powers(), polynomial, point, randomness)?;
        Ok(Proof {
            w: proof.w.0,
            random_v: proof.random_v,
        })
    }

    /// For `KZG10`'s other functions.
    pub fn powers(&self) -> Powers<'_, Accelerated<E>> {
        Powers {
            powers_of_g: Affine::wrap_slice(&self.powers.powers_of_g).into(),
            powers_of_gamma_g: Affine::wrap_slice(&self.powers.powers_of_gamma_g).into(),
        }
    }
}
