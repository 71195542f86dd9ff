//! The traits that arkworks asks of a group, each of which only passes its work to the stock type.

use std::borrow::Borrow;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use zeroize::Zeroize;

use super::ark_ec::pairing::Pairing;
use super::ark_ec::scalar_mul::ScalarMul;
use super::ark_ec::{AffineRepr, CurveGroup};
use super::ark_ff::Zero;
use super::ark_serialize::{
    CanonicalDeserialize, CanonicalSerialize, Compress, Read, SerializationError, Valid, Validate,
    Write,
};
use super::ark_std::rand::distributions::{Distribution, Standard};
use super::ark_std::rand::Rng;
use super::ark_std::UniformRand;
use super::{Affine, G1Prepared, G2Prepared, Group};

/// A wrapper has the bytes of what it wraps, so stock keys and proofs read as ours, and the reverse.
macro_rules! serialised {
    ($($wrapper:ident<$bound:ident>),*) => {$(
        impl<T: $bound> CanonicalSerialize for $wrapper<T> {
            fn serialize_with_mode<W: Write>(&self, writer: W, compress: Compress) -> Result<(), SerializationError> {
                self.0.serialize_with_mode(writer, compress)
            }

            fn serialized_size(&self, compress: Compress) -> usize {
                self.0.serialized_size(compress)
            }
        }

        impl<T: $bound> Valid for $wrapper<T> {
            fn check(&self) -> Result<(), SerializationError> {
                self.0.check()
            }
        }

        impl<T: $bound> CanonicalDeserialize for $wrapper<T> {
            fn deserialize_with_mode<R: Read>(
                reader: R,
                compress: Compress,
                validate: Validate,
            ) -> Result<Self, SerializationError> {
                CanonicalDeserialize::deserialize_with_mode(reader, compress, validate).map(Self)
            }
        }
    )*};
}

serialised!(
    Group<CurveGroup>,
    Affine<CurveGroup>,
    G1Prepared<Pairing>,
    G2Prepared<Pairing>
);

macro_rules! either_form {
    ($($wrapper:ident),*) => {$(
        impl<G: CurveGroup> fmt::Display for $wrapper<G> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, formatter)
            }
        }

        impl<G: CurveGroup> Zeroize for $wrapper<G> {
            fn zeroize(&mut self) {
                self.0.zeroize();
            }
        }

        impl<G: CurveGroup> Distribution<$wrapper<G>> for Standard {
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> $wrapper<G> {
                $wrapper(UniformRand::rand(rng))
            }
        }

        impl<G: CurveGroup, S: Borrow<G::ScalarField>> Mul<S> for $wrapper<G> {
            type Output = Group<G>;

            fn mul(self, scalar: S) -> Group<G> {
                Group(self.0 * *scalar.borrow())
            }
        }
    )*};
}

either_form!(Group, Affine);

impl<G: CurveGroup> Neg for Group<G> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<G: CurveGroup> Neg for Affine<G> {
    type Output = Self;

    fn neg(self) -> Self {
        // In arkworks 0.5 only `MulBase` promises that its negative has its own type.
        fn negative<G: ScalarMul>(point: G::MulBase) -> G::MulBase {
            -point
        }
        Self(negative::<G>(self.0))
    }
}

impl<G: CurveGroup, S: Borrow<G::ScalarField>> MulAssign<S> for Group<G> {
    fn mul_assign(&mut self, scalar: S) {
        self.0 *= *scalar.borrow();
    }
}

macro_rules! added_to_either_form {
    ($($other:ty),*) => {$(
        added_to_either_form!(@ $other, Add add AddAssign add_assign);
        added_to_either_form!(@ $other, Sub sub SubAssign sub_assign);

        impl<'a, G: CurveGroup> Sum<$other> for Group<G> {
            fn sum<I: Iterator<Item = $other>>(points: I) -> Self {
                Self(points.map(|point| point.0).sum())
            }
        }
    )*};
    (@ $other:ty, $trait:ident $name:ident $assigning:ident $assign:ident) => {
        impl<'a, G: CurveGroup> $assigning<$other> for Group<G> {
            fn $assign(&mut self, other: $other) {
                self.0.$assign(other.0);
            }
        }

        impl<'a, G: CurveGroup> $trait<$other> for Group<G> {
            type Output = Self;

            fn $name(self, other: $other) -> Self {
                Self(self.0.$name(other.0))
            }
        }

        impl<'a, G: CurveGroup> $trait<$other> for Affine<G> {
            type Output = Group<G>;

            fn $name(self, other: $other) -> Group<G> {
                Group(self.0.$name(other.0))
            }
        }
    };
}

added_to_either_form!(
    Group<G>,
    &'a Group<G>,
    &'a mut Group<G>,
    Affine<G>,
    &'a Affine<G>
);

impl<G: CurveGroup> Zero for Group<G> {
    fn zero() -> Self {
        Self(G::zero())
    }

    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }
}

impl<G: CurveGroup> From<Affine<G>> for Group<G> {
    fn from(point: Affine<G>) -> Self {
        Self(point.0.into_group())
    }
}

impl<G: CurveGroup> From<Group<G>> for Affine<G> {
    fn from(point: Group<G>) -> Self {
        Self(point.0.into_affine())
    }
}
