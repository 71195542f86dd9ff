use std::marker::PhantomData;
use std::ptr;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::elements::written_by;
use crate::{ffi, Bases, Point, Result, Terms};

/// Runs `work`, in which MSMs can be started without waiting for them. They may borrow anything
/// from outside, because they have all ended when this returns.
///
/// ```
/// # #[cfg(feature = "ark06")] {
/// # use {ark_bn254::G1Affine, ark_ec::AffineRepr, warpmsm::{Bases, Options}};
/// # let bases = Bases::new(&[G1Affine::generator(); 2], &Options::default()).unwrap();
/// let witness = vec![3u64, 4];
/// let sum = warpmsm::scope(|scope| {
///     let future = scope.submit(&bases, &witness)?;
///     // The prover's FFTs go here.
///     future.wait()
/// });
/// assert_eq!(sum, bases.msm(&[7u8]));
/// # }
/// ```
///
/// Scalars that do not outlive the scope are refused:
///
/// ```compile_fail
/// fn submit<P: warpmsm::Point>(bases: &warpmsm::Bases<P>) {
///     warpmsm::scope(|scope| {
///         let witness = vec![3u64];
///         std::mem::forget(scope.submit(bases, &witness));
///     });
/// }
/// ```
pub fn scope<'env, T>(work: impl FnOnce(&Scope<'env>) -> T) -> T {
    work(&Scope {
        submitted: Mutex::default(),
        env: PhantomData,
    })
}

/// See [`scope`].
pub struct Scope<'env> {
    submitted: Mutex<Vec<Weak<ffi::Owned<ffi::warpmsm_future>>>>,
    env: PhantomData<&'env mut &'env ()>,
}

impl<'env> Scope<'env> {
    /// Starts [`Bases::msm`]. Errors of the MSM itself come with its result.
    pub fn submit<P: Point>(
        &self,
        bases: &Bases<P>,
        terms: impl Into<Terms<'env, P>>,
    ) -> Result<Future<'_, P>> {
        let terms = terms.into();
        let (bases, scalars, stream) = (bases.handle(), terms.scalar_pointer(), ptr::null_mut());
        // SAFETY: the terms outlive the scope, whose end waits for the work. The bases need not.
        let work = Arc::new(unsafe {
            ffi::Owned::new(ffi::warpmsm_future_free, |future, error| {
                match &terms.indices {
                    Some(list) => ffi::warpmsm_bases_submit_indexed(
                        bases, scalars, list, stream, future, error,
                    ),
                    None => ffi::warpmsm_bases_submit(
                        bases,
                        scalars,
                        stream,
                        terms.offset,
                        future,
                        error,
                    ),
                }
            })
        }?);
        let mut submitted = self
            .submitted
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        submitted.push(Arc::downgrade(&work));
        Ok(Future {
            work,
            scope: PhantomData,
        })
    }
}

impl Drop for Scope<'_> {
    /// A future that is dropped waits for itself, so these are the ones that were leaked.
    fn drop(&mut self) {
        const LARGEST_POINT_BYTES: usize = 192;
        let submitted = self
            .submitted
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        for work in submitted.iter().filter_map(Weak::upgrade) {
            let mut sum = [0u8; LARGEST_POINT_BYTES];
            let room = ffi::Output::to(&mut sum, c"raw");
            // SAFETY: the handle is alive, and no message is asked for.
            unsafe { ffi::warpmsm_future_result(work.get(), &room, ptr::null_mut()) };
        }
    }
}

/// An MSM that is under way. Dropping it waits for it.
#[must_use]
pub struct Future<'scope, P> {
    work: Arc<ffi::Owned<ffi::warpmsm_future>>,
    scope: PhantomData<&'scope P>,
}

impl<P: Point> Future<'_, P> {
    /// Whether the work has ended, so that [`wait`](Self::wait) would return at once.
    pub fn is_done(&self) -> bool {
        // SAFETY: the handle is alive.
        unsafe { ffi::warpmsm_future_done(self.work.get()) != 0 }
    }

    /// Waits for the sum.
    pub fn wait(self) -> Result<P> {
        let work = self.work.get();
        // SAFETY: the handle is alive, and its bases were of the group of `P`.
        let sums =
            unsafe { written_by(1, |sum, error| ffi::warpmsm_future_result(work, sum, error)) }?;
        Ok(sums[0])
    }
}
