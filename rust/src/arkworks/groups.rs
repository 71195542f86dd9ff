//! A group that is an arkworks group in all but its MSM.
//!
//! Provers call `VariableBaseMSM::msm_bigint`, which a curve's configuration cannot replace. So the
//! group itself must be another type.

use std::mem::ManuallyDrop;
use std::slice;

use super::ark_ec::scalar_mul::ScalarMul;
use super::ark_ec::{AffineRepr, CurveGroup, PrimeGroup, VariableBaseMSM};
use super::ark_ff::{AdditiveGroup, PrimeField};
use crate::{prover, Point, Scalar};

type BigIntOf<G> = <<G as PrimeGroup>::ScalarField as PrimeField>::BigInt;

/// An arkworks group whose points and scalars warpmsm can read. It implements itself.
pub trait Offloaded:
    CurveGroup<
    Affine: Point,
    ScalarField: Scalar<Self::Affine> + PrimeField<BigInt: Scalar<Self::Affine>>,
>
{
}

impl<G> Offloaded for G where
    G: CurveGroup<
        Affine: Point,
        ScalarField: Scalar<G::Affine> + PrimeField<BigInt: Scalar<G::Affine>>,
    >
{
}

/// The group `G`, with its MSMs in warpmsm. Bad input goes back to `G`. They panic if warpmsm itself
/// fails, since they cannot return its error. See [`prover`] for where they run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Group<G>(pub G);

/// The affine points of a [`Group`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Affine<G: CurveGroup>(pub G::Affine);

impl<G: CurveGroup> Affine<G> {
    /// The same points where they lie, so that resident ones stay recognised.
    pub fn wrap_slice(points: &[G::Affine]) -> &[Self] {
        // SAFETY: the wrapper is transparent.
        unsafe { slice::from_raw_parts(points.as_ptr().cast(), points.len()) }
    }

    /// The same points, in the same allocation.
    pub fn wrap_vec(points: Vec<G::Affine>) -> Vec<Self> {
        let mut points = ManuallyDrop::new(points);
        // SAFETY: the wrapper is transparent, and the old vector is never dropped.
        unsafe { Vec::from_raw_parts(points.as_mut_ptr().cast(), points.len(), points.capacity()) }
    }

    /// The reverse of [`wrap_slice`](Self::wrap_slice).
    pub fn peel_slice(points: &[Self]) -> &[G::Affine] {
        // SAFETY: the wrapper is transparent.
        unsafe { slice::from_raw_parts(points.as_ptr().cast(), points.len()) }
    }
}

impl<G: Offloaded> Group<G> {
    /// As in arkworks, the longer list is cut to the shorter. `stock` does what warpmsm declines.
    fn offload<S: Scalar<G::Affine>>(
        bases: &[Affine<G>],
        scalars: &[S],
        stock: fn(&[G::Affine], &[S]) -> G,
    ) -> Self {
        let count = bases.len().min(scalars.len());
        let (points, scalars) = (Affine::peel_slice(&bases[..count]), &scalars[..count]);
        Self(match prover::msm(points, scalars) {
            Some(sum) => sum
                .unwrap_or_else(|error| panic!("warpmsm: {error}"))
                .into(),
            None => stock(points, scalars),
        })
    }
}

macro_rules! offloaded {
    ($($name:ident: $scalar:ty),*) => {$(
        fn $name(bases: &[Affine<G>], scalars: &[$scalar]) -> Self {
            Self::offload(bases, scalars, G::$name)
        }
    )*};
}

impl<G: Offloaded> VariableBaseMSM for Group<G> {
    offloaded!(msm_unchecked: G::ScalarField);

    fn msm_bigint(bases: &[Affine<G>], integers: &[BigIntOf<G>]) -> Self {
        // warpmsm reduces a large integer, where arkworks drops the bits above its last window.
        if integers.iter().any(|n| *n >= G::ScalarField::MODULUS) {
            return Self(G::msm_bigint(Affine::peel_slice(bases), integers));
        }
        Self::offload(bases, integers, G::msm_bigint)
    }

    since_0_6! {
        type Bucket = Self;
        const ZERO_BUCKET: Self = Self(G::ZERO);

        offloaded!(msm_u1: bool, msm_u8: u8, msm_u16: u16, msm_u32: u32, msm_u64: u64);
    }
}

impl<G: Offloaded> AdditiveGroup for Group<G> {
    type Scalar = G::ScalarField;
    const ZERO: Self = Self(G::ZERO);

    fn double_in_place(&mut self) -> &mut Self {
        self.0.double_in_place();
        self
    }
}

impl<G: Offloaded> PrimeGroup for Group<G> {
    type ScalarField = G::ScalarField;

    fn generator() -> Self {
        Self(G::generator())
    }

    fn mul_bigint(&self, other: impl AsRef<[u64]>) -> Self {
        Self(self.0.mul_bigint(other))
    }
}

impl<G: Offloaded> ScalarMul for Group<G> {
    type MulBase = Affine<G>;
    const NEGATION_IS_CHEAP: bool = G::NEGATION_IS_CHEAP;

    fn batch_convert_to_mul_base(bases: &[Self]) -> Vec<Affine<G>> {
        Self::normalize_batch(bases)
    }
}

impl<G: Offloaded> CurveGroup for Group<G> {
    type Config = G::Config;
    type BaseField = G::BaseField;
    type Affine = Affine<G>;
    type FullGroup = Affine<G>;

    fn normalize_batch(points: &[Self]) -> Vec<Affine<G>> {
        let stock: Vec<G> = points.iter().map(|point| point.0).collect();
        Affine::wrap_vec(G::normalize_batch(&stock))
    }
}

impl<G: Offloaded> AffineRepr for Affine<G> {
    type Config = G::Config;
    type ScalarField = G::ScalarField;
    type BaseField = G::BaseField;
    type Group = Group<G>;

    since_0_6! {
        const GENERATOR: Self = Self(G::Affine::GENERATOR);
        const ZERO: Self = Self(G::Affine::ZERO);
    }

    fn xy(&self) -> Option<(G::BaseField, G::BaseField)> {
        self.0.xy()
    }

    fn zero() -> Self {
        Self(G::Affine::zero())
    }

    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    fn generator() -> Self {
        Self(G::Affine::generator())
    }

    fn from_random_bytes(bytes: &[u8]) -> Option<Self> {
        G::Affine::from_random_bytes(bytes).map(Self)
    }

    fn mul_bigint(&self, by: impl AsRef<[u64]>) -> Group<G> {
        Group(self.0.mul_bigint(by))
    }

    fn clear_cofactor(&self) -> Self {
        Self(self.0.clear_cofactor())
    }

    fn mul_by_cofactor_to_group(&self) -> Group<G> {
        Group(self.0.mul_by_cofactor_to_group())
    }
}
