use std::marker::PhantomData;
use std::ptr;

use crate::{ffi, Index, Point, Scalar, Scalars};

/// The scalars of one MSM on some [`Bases`](crate::Bases), and which bases they multiply.
///
/// A slice of scalars converts into it, and so do [`Scalars`]. They multiply the first bases.
pub struct Terms<'a, P> {
    pub(crate) scalars: Option<ffi::Input>,
    pub(crate) offset: usize,
    pub(crate) indices: Option<ffi::Input>,
    borrowed: PhantomData<&'a P>,
}

/// Scalars that have no offset or indices yet, which `Terms` would otherwise have to drop.
///
/// ```compile_fail,E0277
/// fn both<P: warpmsm::Point>(indexed: warpmsm::Terms<P>) {
///     warpmsm::Terms::<P>::at(5, indexed);
/// }
/// ```
pub trait Plain {}

impl<T: ?Sized> Plain for &T {}

// SAFETY: it only borrows slices of types that are `Sync`.
unsafe impl<P: Point> Send for Terms<'_, P> {}
// SAFETY: as above.
unsafe impl<P: Point> Sync for Terms<'_, P> {}

impl<'a, P: Point> Terms<'a, P> {
    /// For the sum of `scalars[i] * bases[offset + i]`.
    pub fn at(offset: usize, scalars: impl Into<Self> + Plain) -> Self {
        Self {
            offset,
            ..scalars.into()
        }
    }

    /// For the sum of `scalars[i] * bases[indices[i]]`. Indices may come in any order, and repeat.
    pub fn indexed<I: Index>(indices: &'a [I], scalars: impl Into<Self> + Plain) -> Self {
        Self {
            scalars: scalars.into().scalars,
            ..Self::sum_of(indices)
        }
    }

    /// For the plain sum of `bases[indices[i]]`.
    pub fn sum_of<I: Index>(indices: &'a [I]) -> Self {
        Self {
            scalars: None,
            offset: 0,
            indices: Some(ffi::Input::of(indices, I::FORMAT)),
            borrowed: PhantomData,
        }
    }

    /// Null where there are none.
    pub(crate) fn scalar_pointer(&self) -> *const ffi::Input {
        self.scalars.as_ref().map_or(ptr::null(), ptr::from_ref)
    }

    fn of(scalars: ffi::Input) -> Self {
        Self {
            scalars: Some(scalars),
            offset: 0,
            indices: None,
            borrowed: PhantomData,
        }
    }
}

impl<'a, P: Point, S: Scalar<P>> From<&'a [S]> for Terms<'a, P> {
    fn from(scalars: &'a [S]) -> Self {
        Self::of(ffi::Input::of(scalars, S::FORMAT))
    }
}

impl<'a, P: Point, S: Scalar<P>, const N: usize> From<&'a [S; N]> for Terms<'a, P> {
    fn from(scalars: &'a [S; N]) -> Self {
        scalars.as_slice().into()
    }
}

impl<'a, P: Point, S: Scalar<P>> From<&'a Vec<S>> for Terms<'a, P> {
    fn from(scalars: &'a Vec<S>) -> Self {
        scalars.as_slice().into()
    }
}

impl<'a, P: Point, S: Scalar<P>> From<&'a Scalars<S>> for Terms<'a, P> {
    fn from(scalars: &'a Scalars<S>) -> Self {
        Self::of(scalars.input())
    }
}
